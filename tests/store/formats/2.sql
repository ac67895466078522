PRAGMA application_id = 1383033964;
BEGIN TRANSACTION;
CREATE TABLE "_sqlite_migrations" (
   "id" INTEGER PRIMARY KEY,
   "migration_set" TEXT,
   "name" TEXT,
   "applied_at" TEXT
);
INSERT INTO "_sqlite_migrations" VALUES(1,'rollkeeper','m001_first_release','2027-01-04 16:02:23.122523+00:00');
INSERT INTO "_sqlite_migrations" VALUES(2,'rollkeeper','m002_unfinished_letters','2027-01-04 16:02:23.122762+00:00');
CREATE TABLE answers (
            id INTEGER PRIMARY KEY,
            at REAL NOT NULL,
            game TEXT NOT NULL,
            board INTEGER NOT NULL REFERENCES boards,
            thread INTEGER NOT NULL,
            post INTEGER,
            author TEXT NOT NULL,
            author_id TEXT,
            chain INTEGER NOT NULL REFERENCES chains,
            link INTEGER NOT NULL,
            UNIQUE (chain, link)
        );
INSERT INTO "answers" VALUES(1,1.80000012419999980927e+09,'vault',1,1,3,'alice','3',1,1);
INSERT INTO "answers" VALUES(2,1.80000012419999980927e+09,'vault',1,1,4,'bob','4',1,2);
INSERT INTO "answers" VALUES(3,1.80000012419999980927e+09,'vault',1,1,5,'Maren','2',1,3);
INSERT INTO "answers" VALUES(4,1.8000001252999997139e+09,'vault',1,1,NULL,'GM',NULL,1,4);
INSERT INTO "answers" VALUES(5,1.8000001862999997139e+09,'vault',1,1,7,'alice','3',1,5);
INSERT INTO "answers" VALUES(6,1.8000001862999997139e+09,'vault',1,1,8,'Maren','2',1,6);
INSERT INTO "answers" VALUES(7,1.8000001862999997139e+09,'vault',1,1,9,'bob','4',1,7);
INSERT INTO "answers" VALUES(8,1.80000026339999961853e+09,'vault',1,1,11,'alice','3',1,8);
CREATE TABLE boards (
            id INTEGER PRIMARY KEY,
            address TEXT NOT NULL UNIQUE,
            name TEXT NOT NULL,
            posted_at REAL NOT NULL DEFAULT 0,
            polled_at REAL,
            error TEXT
        );
INSERT INTO "boards" VALUES(1,'forum.example.org','tavern',1.80000020239999961853e+09,1.80000026339999961853e+09,NULL);
CREATE TABLE chains (
            id INTEGER PRIMARY KEY,
            board INTEGER NOT NULL REFERENCES boards,
            thread INTEGER NOT NULL,
            used INTEGER NOT NULL DEFAULT 0,
            waypoints BLOB NOT NULL
        );
INSERT INTO "chains" VALUES(1,1,1,8,X'2CAD322C1F555FAE2529CE4D8722DD405730F59EC000973C230899459A8AEA2E238B11DC06F391DC1E59C3D2C84324C183710CA5FAE4D3DCAE22AED768693945F9EDCB6EE01F4C7893287764289754839F6DC33CAA2C7DA1035DB966463F089D23CFA2873612A21BFF28B8F59301EE434F505272521175DA72B0949A3CBDD4C21DA0AB3C13983DFCFC136940B139C7E1F5C7B49ECFA729EE9E9EFFCA785386B2F57432D5F43660F7858A12DA6FA07BF136178F70C4764F4CE80EF30EA42391A9BD0052E930A86627D284C558A9BBBA0CE73692791B1260BC07E2DADB19C50C4740EED39D46766628664668DCD1985C34D8F6FF360EC72410608E7BDC5D0A00197258D7161104183C381C5E274BCD0520F4E264124F3B5AC8FF598CEECAF1181789FDC3CB356B613D39170FD45D3F6DE1ACC583E87B0AB6BE59D2C613C443601850190381E8E9448F3B0A776E745C8A787D724130A949F258356D12AF017257684BAC68B9BFAF9DBAA9AA734CC6C222BF126DFF364D8FCD9C790B0D58C7294F42D2220F8BDFF8DFA0043EB3AD3C2FCD7B4FDB8D91A9CE8EC2F3B18C5FDE033CFE9FE5606C07FE9A0A5F14DBE0AA08698D92A3DF2143B6D7BB0F0FF06F9DF5BF617C1D28A72855AAE4FF8EB5FA9C5DEEE845FA8BC9ED44409329DEF0BD70D7D0DB3163ADFB21B8DD5BB2DB1466ECC09F3D4E709D94894FEC54ADAF7BB4C360BEC3ED2988FEA34126E1448C191720ACF46B0A833159F3634E3D56BA363B29E0C2CB39B1A297458CA0233AFD4460C8513D9B0F2C663D73C360DCFD54ADF0CD610B485230FBA3DD6EDD2B3F78B04F7D7C9428442E2EFCD5ADB1148D35A744C2F84EDFCE2E6E391C705FCB56744B5F07F975ED3F73B097B7E5AEB51342F94A1AADC9A301536CEF971318161413EFB69DCE69C95C4E43221F3D7BB88E11CC55E9F9FE808168D28B195F4284D34A06D99FB6D5814589804C9B9A9405311C818F1B197C225C97569B70145EC919EE3886D47322F49168E8F6C5FC641D8AF52995C3C00D47D22576D529526F7DC51714F2A6F471860C07D9CCFC97477E6E0EED42A4BFB42D29B0CC34DC6E9B6188A869FD01F7D21052379EEA4387A7BEEB3A5715D3CB714001237DF756ADF80DE7B1FE762A7A6C1267D70D0960C797B525B660B002A5FA0F1013F01747666E8AE2DDA1868EF3ED93A8D133F15214509BD6F7FF9AA07EB7C577256E300D9C14B21D13CAB9D09EB6E10376AA8633720187D20279331E22AA6C0E32DEACEACFF61FB814D5F02A577E1CF1A7A3F9A13867FA38287ABD905DAF264201E291AADE8DDED8A3308D1A768028ED9B35E52A3522CD19417A4261C234490E045A40F6742754BCAE88C3D3F5B8CC4358AD08F956EB9153FEC309152E29C6FA88F6987B00511270E37A22BB652FF9C56C09B0116AB3EAA7B658D5A14872FA8742C1E5EB947001446691E334FFEEA00A1FD8923401721263F031BCF8C982BC510B2D9519DEB6FD50C09C30FBAD8EC251D21BFCAB031F22C8EA271B0462A61CAACA44145A28C86A02B2B76A7314497CD301F51B1812C40ACCF7C4AA5ABA081E1C3528F821A251FF68689A100CFF6682B7E4B3C8F35C0530EE15A2E4D69EA34E7CC66CA8C402432B6A47EFE965B56F5A3430BA356619C0258979527B02027355164032F21D2E4CE447097B604CC4012F941960FAEF5AC6751E84D27691E7321E1D6AAE509BF6C9980FF7BCD3546BF27B7B5C721B1F3FA91E7E865B2CB5BB5783EAC1C4C8A5CD4A1B9BC554FB3E0670DD9EB5B65EE5887DF3CF2134A43AE785F987AB68A27C07E1D8BA835C44BEAAB33BE0DDFC7C2EEC8A7A0197A753275591BC80450CA76CF57AEF38E8647489BD2320850DC08FADC59318A6CB20098C418D026A9B785F7DB214EF5B2ACBDE4BA17BD8467B21DE6397BDD28D023514052EE477A9F98AF450871CFD602254DB36483E7B240BF6EFF2500F5B5057514CD9B94D4F9AFB73CED5F16C50B3D4EC7E861919479F18B540D66945A6EA888B806820AFE6D372708735A5A4D0BECF870BCC041D8A381E9422AD5DE0CC0B2B0BBC35DEFDD3EE3E87E6C0FCDF919E1735761D5CCFA9E9FC0310587A7E736F7D905A39DF4A6BE509E32400FDEFA4B58F9C8A9A00AD09B704C80DCBFC0189C05AA7E2F3FAFA033C83982812B05D5009F096CE9BA0F616C9277DB7FF280DBA612D1711513246C4C9CC757A137598E17BD6C83B82745BBA11AA9A23925AFADA530BBC15667640F4C9A6B43DBC8042F075CE93B585663B88');
CREATE TABLE changes (
            id INTEGER PRIMARY KEY,
            line INTEGER NOT NULL REFERENCES ledger,
            entity TEXT NOT NULL,
            key TEXT NOT NULL,
            old TEXT NOT NULL,
            new TEXT NOT NULL
        );
INSERT INTO "changes" VALUES(1,1,'names','hroc','null','"character:1"');
INSERT INTO "changes" VALUES(2,1,'players','character:1','null','1');
INSERT INTO "changes" VALUES(3,1,'member:3','character:1','null','1');
INSERT INTO "changes" VALUES(4,1,'character:1','name','null','"Hroc"');
INSERT INTO "changes" VALUES(5,1,'character:1','owner','null','"3"');
INSERT INTO "changes" VALUES(6,1,'character:1','player','null','"alice"');
INSERT INTO "changes" VALUES(7,1,'character:1','post','null','3');
INSERT INTO "changes" VALUES(8,1,'character:1','as_posted','null','"{\"name\": \"Hroc\", \"owner\": \"3\", \"player\": \"alice\", \"post\": 3, \"numbers:XP\": 0, \"numbers:Gold\": 3, \"numbers:Potions today\": 0, \"placed:ATK\": 4, \"placed:Alchemy\": 1, \"placed:Alertness\": 3, \"placed:Intimidate\": 2, \"placed:Sense motive\": 2, \"picks:Barbarian\": 1, \"picks:Main skill: Alchemy\": 1, \"picks:Die hard\": 1, \"picks:Skilled\": 1, \"since:Barbarian\": 1, \"since:Main skill: Alchemy\": 1, \"since:Die hard\": 1, \"since:Skilled\": 1, \"used:Class\": 1, \"used:Main skill\": 1, \"used:Class ability\": 1, \"used:Common ability\": 1, \"items:Two-handed sword\": 1, \"items:Dagger\": 1, \"items:Helmet\": 1, \"items:Leather armor\": 1, \"items:Adventurer''s kit\": 1, \"items:Backpack\": 1, \"items:Rations\": 2, \"items:Torch\": 1, \"items:Rope\": 2, \"equipped:Two-handed sword\": 1, \"equipped:Helmet\": 1, \"equipped:Leather armor\": 1, \"drawn:Two-handed sword\": 1, \"drawn:Helmet\": 2, \"drawn:Leather armor\": 3}"');
INSERT INTO "changes" VALUES(9,1,'character:1','numbers:XP','null','0');
INSERT INTO "changes" VALUES(10,1,'character:1','numbers:Gold','null','3');
INSERT INTO "changes" VALUES(11,1,'character:1','numbers:Potions today','null','0');
INSERT INTO "changes" VALUES(12,1,'character:1','placed:ATK','null','4');
INSERT INTO "changes" VALUES(13,1,'character:1','placed:Alchemy','null','1');
INSERT INTO "changes" VALUES(14,1,'character:1','placed:Alertness','null','3');
INSERT INTO "changes" VALUES(15,1,'character:1','placed:Intimidate','null','2');
INSERT INTO "changes" VALUES(16,1,'character:1','placed:Sense motive','null','2');
INSERT INTO "changes" VALUES(17,1,'character:1','picks:Barbarian','null','1');
INSERT INTO "changes" VALUES(18,1,'character:1','picks:Main skill: Alchemy','null','1');
INSERT INTO "changes" VALUES(19,1,'character:1','picks:Die hard','null','1');
INSERT INTO "changes" VALUES(20,1,'character:1','picks:Skilled','null','1');
INSERT INTO "changes" VALUES(21,1,'character:1','since:Barbarian','null','1');
INSERT INTO "changes" VALUES(22,1,'character:1','since:Main skill: Alchemy','null','1');
INSERT INTO "changes" VALUES(23,1,'character:1','since:Die hard','null','1');
INSERT INTO "changes" VALUES(24,1,'character:1','since:Skilled','null','1');
INSERT INTO "changes" VALUES(25,1,'character:1','used:Class','null','1');
INSERT INTO "changes" VALUES(26,1,'character:1','used:Main skill','null','1');
INSERT INTO "changes" VALUES(27,1,'character:1','used:Class ability','null','1');
INSERT INTO "changes" VALUES(28,1,'character:1','used:Common ability','null','1');
INSERT INTO "changes" VALUES(29,1,'character:1','items:Two-handed sword','null','1');
INSERT INTO "changes" VALUES(30,1,'character:1','items:Dagger','null','1');
INSERT INTO "changes" VALUES(31,1,'character:1','items:Helmet','null','1');
INSERT INTO "changes" VALUES(32,1,'character:1','items:Leather armor','null','1');
INSERT INTO "changes" VALUES(33,1,'character:1','items:Adventurer''s kit','null','1');
INSERT INTO "changes" VALUES(34,1,'character:1','items:Backpack','null','1');
INSERT INTO "changes" VALUES(35,1,'character:1','items:Rations','null','2');
INSERT INTO "changes" VALUES(36,1,'character:1','items:Torch','null','1');
INSERT INTO "changes" VALUES(37,1,'character:1','items:Rope','null','2');
INSERT INTO "changes" VALUES(38,1,'character:1','equipped:Two-handed sword','null','1');
INSERT INTO "changes" VALUES(39,1,'character:1','equipped:Helmet','null','1');
INSERT INTO "changes" VALUES(40,1,'character:1','equipped:Leather armor','null','1');
INSERT INTO "changes" VALUES(41,1,'character:1','drawn:Two-handed sword','null','1');
INSERT INTO "changes" VALUES(42,1,'character:1','drawn:Helmet','null','2');
INSERT INTO "changes" VALUES(43,1,'character:1','drawn:Leather armor','null','3');
INSERT INTO "changes" VALUES(44,2,'names','bera','null','"character:2"');
INSERT INTO "changes" VALUES(45,2,'players','character:2','null','1');
INSERT INTO "changes" VALUES(46,2,'member:4','character:2','null','1');
INSERT INTO "changes" VALUES(47,2,'character:2','name','null','"Bera"');
INSERT INTO "changes" VALUES(48,2,'character:2','owner','null','"4"');
INSERT INTO "changes" VALUES(49,2,'character:2','player','null','"bob"');
INSERT INTO "changes" VALUES(50,2,'character:2','post','null','4');
INSERT INTO "changes" VALUES(51,2,'character:2','as_posted','null','"{\"name\": \"Bera\", \"owner\": \"4\", \"player\": \"bob\", \"post\": 4, \"numbers:XP\": 0, \"numbers:Gold\": 3, \"numbers:Potions today\": 0, \"placed:ATK\": 4, \"placed:Alchemy\": 1, \"placed:Alertness\": 3, \"placed:Intimidate\": 2, \"placed:Sense motive\": 2, \"picks:Barbarian\": 1, \"picks:Main skill: Alchemy\": 1, \"picks:Die hard\": 1, \"picks:Skilled\": 1, \"since:Barbarian\": 1, \"since:Main skill: Alchemy\": 1, \"since:Die hard\": 1, \"since:Skilled\": 1, \"used:Class\": 1, \"used:Main skill\": 1, \"used:Class ability\": 1, \"used:Common ability\": 1, \"items:Two-handed sword\": 1, \"items:Dagger\": 1, \"items:Helmet\": 1, \"items:Leather armor\": 1, \"items:Adventurer''s kit\": 1, \"items:Backpack\": 1, \"items:Rations\": 2, \"items:Torch\": 1, \"items:Rope\": 2, \"equipped:Two-handed sword\": 1, \"equipped:Helmet\": 1, \"equipped:Leather armor\": 1, \"drawn:Two-handed sword\": 1, \"drawn:Helmet\": 2, \"drawn:Leather armor\": 3, \"notes:0001\": \"She owes the ferryman a favour.\"}"');
INSERT INTO "changes" VALUES(52,2,'character:2','numbers:XP','null','0');
INSERT INTO "changes" VALUES(53,2,'character:2','numbers:Gold','null','3');
INSERT INTO "changes" VALUES(54,2,'character:2','numbers:Potions today','null','0');
INSERT INTO "changes" VALUES(55,2,'character:2','placed:ATK','null','4');
INSERT INTO "changes" VALUES(56,2,'character:2','placed:Alchemy','null','1');
INSERT INTO "changes" VALUES(57,2,'character:2','placed:Alertness','null','3');
INSERT INTO "changes" VALUES(58,2,'character:2','placed:Intimidate','null','2');
INSERT INTO "changes" VALUES(59,2,'character:2','placed:Sense motive','null','2');
INSERT INTO "changes" VALUES(60,2,'character:2','picks:Barbarian','null','1');
INSERT INTO "changes" VALUES(61,2,'character:2','picks:Main skill: Alchemy','null','1');
INSERT INTO "changes" VALUES(62,2,'character:2','picks:Die hard','null','1');
INSERT INTO "changes" VALUES(63,2,'character:2','picks:Skilled','null','1');
INSERT INTO "changes" VALUES(64,2,'character:2','since:Barbarian','null','1');
INSERT INTO "changes" VALUES(65,2,'character:2','since:Main skill: Alchemy','null','1');
INSERT INTO "changes" VALUES(66,2,'character:2','since:Die hard','null','1');
INSERT INTO "changes" VALUES(67,2,'character:2','since:Skilled','null','1');
INSERT INTO "changes" VALUES(68,2,'character:2','used:Class','null','1');
INSERT INTO "changes" VALUES(69,2,'character:2','used:Main skill','null','1');
INSERT INTO "changes" VALUES(70,2,'character:2','used:Class ability','null','1');
INSERT INTO "changes" VALUES(71,2,'character:2','used:Common ability','null','1');
INSERT INTO "changes" VALUES(72,2,'character:2','items:Two-handed sword','null','1');
INSERT INTO "changes" VALUES(73,2,'character:2','items:Dagger','null','1');
INSERT INTO "changes" VALUES(74,2,'character:2','items:Helmet','null','1');
INSERT INTO "changes" VALUES(75,2,'character:2','items:Leather armor','null','1');
INSERT INTO "changes" VALUES(76,2,'character:2','items:Adventurer''s kit','null','1');
INSERT INTO "changes" VALUES(77,2,'character:2','items:Backpack','null','1');
INSERT INTO "changes" VALUES(78,2,'character:2','items:Rations','null','2');
INSERT INTO "changes" VALUES(79,2,'character:2','items:Torch','null','1');
INSERT INTO "changes" VALUES(80,2,'character:2','items:Rope','null','2');
INSERT INTO "changes" VALUES(81,2,'character:2','equipped:Two-handed sword','null','1');
INSERT INTO "changes" VALUES(82,2,'character:2','equipped:Helmet','null','1');
INSERT INTO "changes" VALUES(83,2,'character:2','equipped:Leather armor','null','1');
INSERT INTO "changes" VALUES(84,2,'character:2','drawn:Two-handed sword','null','1');
INSERT INTO "changes" VALUES(85,2,'character:2','drawn:Helmet','null','2');
INSERT INTO "changes" VALUES(86,2,'character:2','drawn:Leather armor','null','3');
INSERT INTO "changes" VALUES(87,2,'character:2','notes:0001','null','"She owes the ferryman a favour."');
INSERT INTO "changes" VALUES(88,3,'character:2','rolls:leap','null','"2d6"');
INSERT INTO "changes" VALUES(89,4,'character:1','as_posted','"{\"name\": \"Hroc\", \"owner\": \"3\", \"player\": \"alice\", \"post\": 3, \"numbers:XP\": 0, \"numbers:Gold\": 3, \"numbers:Potions today\": 0, \"placed:ATK\": 4, \"placed:Alchemy\": 1, \"placed:Alertness\": 3, \"placed:Intimidate\": 2, \"placed:Sense motive\": 2, \"picks:Barbarian\": 1, \"picks:Main skill: Alchemy\": 1, \"picks:Die hard\": 1, \"picks:Skilled\": 1, \"since:Barbarian\": 1, \"since:Main skill: Alchemy\": 1, \"since:Die hard\": 1, \"since:Skilled\": 1, \"used:Class\": 1, \"used:Main skill\": 1, \"used:Class ability\": 1, \"used:Common ability\": 1, \"items:Two-handed sword\": 1, \"items:Dagger\": 1, \"items:Helmet\": 1, \"items:Leather armor\": 1, \"items:Adventurer''s kit\": 1, \"items:Backpack\": 1, \"items:Rations\": 2, \"items:Torch\": 1, \"items:Rope\": 2, \"equipped:Two-handed sword\": 1, \"equipped:Helmet\": 1, \"equipped:Leather armor\": 1, \"drawn:Two-handed sword\": 1, \"drawn:Helmet\": 2, \"drawn:Leather armor\": 3}"','null');
INSERT INTO "changes" VALUES(90,4,'character:1','accepted','null','1');
INSERT INTO "changes" VALUES(91,4,'character:2','as_posted','"{\"name\": \"Bera\", \"owner\": \"4\", \"player\": \"bob\", \"post\": 4, \"numbers:XP\": 0, \"numbers:Gold\": 3, \"numbers:Potions today\": 0, \"placed:ATK\": 4, \"placed:Alchemy\": 1, \"placed:Alertness\": 3, \"placed:Intimidate\": 2, \"placed:Sense motive\": 2, \"picks:Barbarian\": 1, \"picks:Main skill: Alchemy\": 1, \"picks:Die hard\": 1, \"picks:Skilled\": 1, \"since:Barbarian\": 1, \"since:Main skill: Alchemy\": 1, \"since:Die hard\": 1, \"since:Skilled\": 1, \"used:Class\": 1, \"used:Main skill\": 1, \"used:Class ability\": 1, \"used:Common ability\": 1, \"items:Two-handed sword\": 1, \"items:Dagger\": 1, \"items:Helmet\": 1, \"items:Leather armor\": 1, \"items:Adventurer''s kit\": 1, \"items:Backpack\": 1, \"items:Rations\": 2, \"items:Torch\": 1, \"items:Rope\": 2, \"equipped:Two-handed sword\": 1, \"equipped:Helmet\": 1, \"equipped:Leather armor\": 1, \"drawn:Two-handed sword\": 1, \"drawn:Helmet\": 2, \"drawn:Leather armor\": 3, \"notes:0001\": \"She owes the ferryman a favour.\"}"','null');
INSERT INTO "changes" VALUES(92,4,'character:2','accepted','null','1');
INSERT INTO "changes" VALUES(93,5,'items','Charm','null','"DEF +1"');
INSERT INTO "changes" VALUES(94,6,'character:1','numbers:XP','0','2');
INSERT INTO "changes" VALUES(95,6,'character:1','items:Charm','null','1');
INSERT INTO "changes" VALUES(96,6,'character:1','equipped:Charm','null','1');
INSERT INTO "changes" VALUES(97,6,'character:1','drawn:Charm','null','4');
INSERT INTO "changes" VALUES(98,7,'tables','omen','null','"[\"crow\", \"fog\"]"');
INSERT INTO "changes" VALUES(99,8,'bestiary','Wolf','null','"[\"HP 40, ATK 1\", true]"');
INSERT INTO "changes" VALUES(100,8,'names','wolf','null','"character:8.0"');
INSERT INTO "changes" VALUES(101,8,'monsters','character:8.0','null','1');
INSERT INTO "changes" VALUES(102,8,'kind:wolf','character:8.0','null','1');
INSERT INTO "changes" VALUES(103,8,'character:8.0','name','null','"Wolf"');
INSERT INTO "changes" VALUES(104,8,'character:8.0','accepted','null','1');
INSERT INTO "changes" VALUES(105,8,'character:8.0','finished','null','1');
INSERT INTO "changes" VALUES(106,8,'character:8.0','kind','null','"Wolf"');
INSERT INTO "changes" VALUES(107,8,'character:8.0','numbers:XP','null','0');
INSERT INTO "changes" VALUES(108,8,'character:8.0','numbers:Gold','null','0');
INSERT INTO "changes" VALUES(109,8,'character:8.0','numbers:Potions today','null','0');
INSERT INTO "changes" VALUES(110,8,'character:8.0','stated:HP','null','35');
INSERT INTO "changes" VALUES(111,8,'character:8.0','stated:Stat points','null','-4');
INSERT INTO "changes" VALUES(112,8,'character:8.0','stated:Skill points','null','-8');
INSERT INTO "changes" VALUES(113,8,'character:8.0','stated:ATK','null','1');
INSERT INTO "changes" VALUES(114,8,'character:8.0','used:Main skill','null','1');
INSERT INTO "changes" VALUES(115,8,'character:8.0','used:Class ability','null','1');
INSERT INTO "changes" VALUES(116,8,'character:8.0','used:Common ability','null','1');
INSERT INTO "changes" VALUES(117,9,'fight','round','null','1');
INSERT INTO "changes" VALUES(118,9,'fight','in:character:1','null','"[2, 2]"');
INSERT INTO "changes" VALUES(119,9,'fight','in:character:2','null','"[5, 3]"');
INSERT INTO "changes" VALUES(120,9,'fight','in:character:8.0','null','"[1, 4]"');
INSERT INTO "changes" VALUES(121,9,'character:1','fighting','null','1');
INSERT INTO "changes" VALUES(122,9,'character:2','fighting','null','1');
INSERT INTO "changes" VALUES(123,9,'character:8.0','fighting','null','1');
INSERT INTO "changes" VALUES(124,10,'character:2','left:HP','null','8');
INSERT INTO "changes" VALUES(125,11,'character:1','effects:Dazed','null','"{\"rounds\": 3, \"text\": \"ATK -1\"}"');
INSERT INTO "changes" VALUES(126,12,'bestiary','Ogre','null','"[\"HP 77\", false]"');
INSERT INTO "changes" VALUES(127,12,'names','ogre','null','"character:12.0"');
INSERT INTO "changes" VALUES(128,12,'monsters','character:12.0','null','1');
INSERT INTO "changes" VALUES(129,12,'kind:ogre','character:12.0','null','1');
INSERT INTO "changes" VALUES(130,12,'fight','in:character:12.0','null','"[6, 5]"');
INSERT INTO "changes" VALUES(131,12,'character:12.0','name','null','"Ogre"');
INSERT INTO "changes" VALUES(132,12,'character:12.0','accepted','null','1');
INSERT INTO "changes" VALUES(133,12,'character:12.0','finished','null','1');
INSERT INTO "changes" VALUES(134,12,'character:12.0','kind','null','"Ogre"');
INSERT INTO "changes" VALUES(135,12,'character:12.0','hidden','null','1');
INSERT INTO "changes" VALUES(136,12,'character:12.0','fighting','null','1');
INSERT INTO "changes" VALUES(137,12,'character:12.0','numbers:XP','null','0');
INSERT INTO "changes" VALUES(138,12,'character:12.0','numbers:Gold','null','0');
INSERT INTO "changes" VALUES(139,12,'character:12.0','numbers:Potions today','null','0');
INSERT INTO "changes" VALUES(140,12,'character:12.0','stated:HP','null','72');
INSERT INTO "changes" VALUES(141,12,'character:12.0','stated:Stat points','null','-4');
INSERT INTO "changes" VALUES(142,12,'character:12.0','stated:Skill points','null','-8');
INSERT INTO "changes" VALUES(143,12,'character:12.0','used:Main skill','null','1');
INSERT INTO "changes" VALUES(144,12,'character:12.0','used:Class ability','null','1');
INSERT INTO "changes" VALUES(145,12,'character:12.0','used:Common ability','null','1');
INSERT INTO "changes" VALUES(146,13,'fight','did:character:1','null','"[1, [\"major\", \"attack\"]]"');
INSERT INTO "changes" VALUES(147,14,'character:1','items:Torch','1','null');
INSERT INTO "changes" VALUES(148,15,'fight','queue:character:1','null','"[[15, \"attack Ogre\", false, 2]]"');
INSERT INTO "changes" VALUES(149,15,'forbidden','15','null','"[\"character:1\", \"attack Ogre\"]"');
INSERT INTO "changes" VALUES(150,17,'character:2','down','null','1');
INSERT INTO "changes" VALUES(151,18,'forbidden','18','null','"[\"character:2\", \"attack Wolf\"]"');
CREATE TABLE gms (
            board INTEGER NOT NULL REFERENCES boards,
            game TEXT NOT NULL,
            name TEXT NOT NULL,
            member TEXT NOT NULL,
            PRIMARY KEY (board, game, name)
        ) WITHOUT ROWID;
INSERT INTO "gms" VALUES(1,'vault','maren','2');
CREATE TABLE ledger (
            id INTEGER PRIMARY KEY,
            answer INTEGER NOT NULL REFERENCES answers,
            game TEXT NOT NULL,
            number INTEGER,
            kind TEXT NOT NULL,
            audience TEXT NOT NULL CHECK (audience IN ('thread', 'gms')),
            tag TEXT,
            label TEXT,
            command TEXT,
            detail TEXT NOT NULL,
            UNIQUE (game, number)
        );
INSERT INTO "ledger" VALUES(1,1,'vault',1,'sheet','thread','sheet',NULL,'Name: Hroc
Class: Barbarian
Points: ATK 4
Skills: Alchemy 1, Alertness 3, Intimidate 2, Sense motive 2
Main skill: Alchemy
Abilities: Skilled, Die hard
Gear: Two-handed sword, Dagger, Helmet, Leather armor, Adventurer''s kit, Backpack, 2 Rations, Torch, 2 Rope','{"text":"Hroc is made. Still to spend or choose: Skill points 3.","rolls":[],"added_later":false}');
INSERT INTO "ledger" VALUES(2,2,'vault',2,'sheet','thread','sheet',NULL,'Name: Bera
Class: Barbarian
Points: ATK 4
Skills: Alchemy 1, Alertness 3, Intimidate 2, Sense motive 2
Main skill: Alchemy
Abilities: Skilled, Die hard
Gear: Two-handed sword, Dagger, Helmet, Leather armor, Adventurer''s kit, Backpack, 2 Rations, Torch, 2 Rope
She owes the ferryman a favour.','{"text":"Bera is made. Still to spend or choose: Skill points 3.","rolls":[],"added_later":false}');
INSERT INTO "ledger" VALUES(3,2,'vault',3,'action','thread','do',NULL,'macro leap = 2d6','{"text":"Rolling “leap” now rolls 2d6.","rolls":[],"added_later":false}');
INSERT INTO "ledger" VALUES(4,3,'vault',4,'order','thread','gm',NULL,'accept all','{"text":"Hroc is accepted. Bera is accepted.","rolls":[],"added_later":false}');
INSERT INTO "ledger" VALUES(5,3,'vault',5,'order','thread','gm',NULL,'item Charm: DEF +1','{"text":"Charm (DEF +1) is now an item, among magic items.","rolls":[],"added_later":false}');
INSERT INTO "ledger" VALUES(6,3,'vault',6,'order','thread','gm',NULL,'give Hroc Charm, 2 XP','{"text":"Hroc gets Charm (DEF +1) (equipped) and 2 XP (2 now).","rolls":[],"added_later":false}');
INSERT INTO "ledger" VALUES(7,3,'vault',7,'order','thread','gm',NULL,'table omen: crow, fog','{"text":"Rolling “omen” now picks one of 2 rows.","rolls":[],"added_later":false}');
INSERT INTO "ledger" VALUES(8,3,'vault',8,'order','thread','gm',NULL,'spawn Wolf: HP 40, ATK 1','{"text":"Wolf: HP 40/40, ATK 1.","rolls":[],"added_later":false}');
INSERT INTO "ledger" VALUES(9,3,'vault',9,'order','thread','gm',NULL,'fight','{"text":"A fight begins. Hroc: initiative 1d6 (2) = 2. Bera: initiative 1d6 (5) = 5. Wolf: initiative 1d6 (1) = 1.","rolls":[{"label":"Hroc: initiative","total":2,"dice":[{"sides":6,"face":2}],"outcome":null,"marks":[],"parts":[],"text":"1d6 (2) = 2"},{"label":"Bera: initiative","total":5,"dice":[{"sides":6,"face":5}],"outcome":null,"marks":[],"parts":[],"text":"1d6 (5) = 5"},{"label":"Wolf: initiative","total":1,"dice":[{"sides":6,"face":1}],"outcome":null,"marks":[],"parts":[],"text":"1d6 (1) = 1"}],"added_later":false}');
INSERT INTO "ledger" VALUES(10,3,'vault',10,'order','thread','gm',NULL,'damage Bera 3','{"text":"Bera takes 3 damage: HP 8/11.","rolls":[],"added_later":false}');
INSERT INTO "ledger" VALUES(11,3,'vault',11,'order','thread','gm',NULL,'effect Hroc Dazed for 3 rounds: ATK -1','{"text":"Hroc: Dazed (ATK -1, 3 rounds).","rolls":[],"added_later":false}');
INSERT INTO "ledger" VALUES(12,4,'vault',12,'order','gms','gm',NULL,'spawn Ogre: HP 77','{"text":"Ogre: HP 77/77. Ogre: initiative 1d6 (6) = 6. Ogre joins the fight.","rolls":[{"label":"Ogre: initiative","total":6,"dice":[{"sides":6,"face":6}],"outcome":null,"marks":[],"parts":[],"text":"1d6 (6) = 6"}],"added_later":false}');
INSERT INTO "ledger" VALUES(13,5,'vault',13,'action','thread','do',NULL,'attack Wolf','{"text":"Hroc: attack with Two-handed sword 1d6 (4) + 1d6 (1) - 1 - 1 = 3 vs 4: failure.","rolls":[{"label":"Hroc: attack with Two-handed sword","total":3,"dice":[{"sides":6,"face":4},{"sides":6,"face":1}],"outcome":"failure","marks":[],"parts":[{"name":"ATK","value":"6"},{"name":"Two-handed sword","value":"-1"},{"name":"Dazed","value":"-1"}],"text":"1d6 (4) + 1d6 (1) - 1 - 1 = 3 vs 4: failure"}],"added_later":false}');
INSERT INTO "ledger" VALUES(14,5,'vault',14,'action','thread','do',NULL,'drop torch','{"text":"Hroc drops Torch.","rolls":[],"added_later":false}');
INSERT INTO "ledger" VALUES(15,5,'vault',15,'action','thread','do',NULL,'attack Ogre','{"text":"Hroc will do this in round 2.","rolls":[],"added_later":false}');
INSERT INTO "ledger" VALUES(16,5,'vault',16,'roll','gms','secret',NULL,'1d20','{"label":null,"total":11,"dice":[{"sides":20,"face":11}],"outcome":null,"marks":[],"parts":[],"text":"1d20 (11) = 11","added_later":false}');
INSERT INTO "ledger" VALUES(17,6,'vault',17,'order','thread','gm',NULL,'down Bera','{"text":"Bera is down.","rolls":[],"added_later":false}');
INSERT INTO "ledger" VALUES(18,7,'vault',18,'refusal','thread','do',NULL,'attack Wolf','{"text":"Bera is down, and cannot act."}');
INSERT INTO "ledger" VALUES(19,8,'vault',NULL,'odds','thread','odds',NULL,'3d6! vs 12','{"text":"3d6! vs 12"}');
CREATE TABLE outbox (
            id INTEGER PRIMARY KEY,
            board INTEGER NOT NULL REFERENCES boards,
            thread INTEGER,
            member TEXT,
            turn INTEGER NOT NULL,
            part INTEGER NOT NULL DEFAULT 0,
            marker TEXT NOT NULL UNIQUE,
            letter TEXT NOT NULL,
            state TEXT NOT NULL DEFAULT 'waiting'
                CHECK (state IN ('waiting', 'sending', 'sent', 'held', 'uncertain')),
            repeat INTEGER NOT NULL DEFAULT 0,
            sent_at REAL,
            sent_after INTEGER,
            post INTEGER,
            failures INTEGER NOT NULL DEFAULT 0,
            retry_at REAL NOT NULL DEFAULT 0,
            error TEXT,
            CHECK ((thread IS NULL) != (member IS NULL))
        );
INSERT INTO "outbox" VALUES(1,1,1,NULL,1,0,'69687cc897','{"heading": "", "blocks": ["[b]Hello! I am Rollkeeper, a dice bot.[/b] I roll in this thread for Maren, by the freeform rules.\nPut [​roll]1d6+1d3[​/roll] in a post and I will answer it. [​help][​/help] lists all I can do.\nAnyone can check my dice against this line:\n[size=85][color=#808080]‹new chain 2cad322c1f555fae2529ce4d8722dd40›[/color][/size]"], "proof": null}','sent',0,1.80000006319999980927e+09,1,2,0,0.0,NULL);
INSERT INTO "outbox" VALUES(2,1,1,NULL,2,0,'7a28746ec3','{"heading": "[b]alice[/b], in [url=http://forum.example.org/viewtopic.php?p=3#p3]post 3[/url]:", "blocks": ["#1 [color=#808080][​sheet]Name: Hroc; Class: Barbarian; Points: ATK 4; Skil…[​/sheet][/color]", "Hroc is made.", "[b]Hroc[/b] (alice, not yet accepted by a GM)\n[b]Class:[/b] Barbarian\n[b]Progress:[/b] Level 1, XP 0, Gold 3\n[b]Stats:[/b] HP 11/11, ATK 5, RNG 0, POW -1, DEF 6, AURA 4\n[b]Skills:[/b] Alchemy 2, Alertness 3, Intimidate 3, Sense motive 2, Stealth -2\n[b]Abilities:[/b] Regain vitality (1 of 1 left), Die hard, Skilled\n[b]Class group:[/b] Warrior\n[b]Main skill:[/b] Alchemy\n[b]Equipped:[/b] Two-handed sword (damage 2d3+2, ATK -1), Helmet (Intimidate +1), Leather armor (DEF +2, Stealth -2, POW -1)\n[b]Carried:[/b] Adventurer''s kit, Backpack, Dagger (damage 1d2+1), Rations ×2, Rope ×2, Torch", "Still to spend or choose: Skill points 3."], "proof": "‹proof: post 3, chain 2cad32, link 1 26452a3bad17e9456e3973b2d4173bd3›"}','sent',0,1.8000001252999997139e+09,5,6,0,0.0,NULL);
INSERT INTO "outbox" VALUES(3,1,1,NULL,3,0,'314212829c','{"heading": "[b]bob[/b], in [url=http://forum.example.org/viewtopic.php?p=4#p4]post 4[/url]:", "blocks": ["#2 [color=#808080][​sheet]Name: Bera; Class: Barbarian; Points: ATK 4; Skil…[​/sheet][/color]", "Bera is made.", "[b]Bera[/b] (bob, not yet accepted by a GM)\n[b]Class:[/b] Barbarian\n[b]Progress:[/b] Level 1, XP 0, Gold 3\n[b]Stats:[/b] HP 11/11, ATK 5, RNG 0, POW -1, DEF 6, AURA 4\n[b]Skills:[/b] Alchemy 2, Alertness 3, Intimidate 3, Sense motive 2, Stealth -2\n[b]Abilities:[/b] Regain vitality (1 of 1 left), Die hard, Skilled\n[b]Class group:[/b] Warrior\n[b]Main skill:[/b] Alchemy\n[b]Equipped:[/b] Two-handed sword (damage 2d3+2, ATK -1), Helmet (Intimidate +1), Leather armor (DEF +2, Stealth -2, POW -1)\n[b]Carried:[/b] Adventurer''s kit, Backpack, Dagger (damage 1d2+1), Rations ×2, Rope ×2, Torch\n[b]Notes:[/b] [color=#808080]She owes the ferryman a favour.[/color]", "Still to spend or choose: Skill points 3.", "#3 [color=#808080][​do]macro leap = 2d6[​/do][/color]", "Rolling “leap” now rolls 2d6."], "proof": "‹proof: post 4, chain 2cad32, link 2 258f18930ccd421f89996d6ce8ee2ced›"}','sent',0,1.8000001252999997139e+09,5,6,0,0.0,NULL);
INSERT INTO "outbox" VALUES(4,1,1,NULL,4,0,'a519864aba','{"heading": "[b]Maren[/b], in [url=http://forum.example.org/viewtopic.php?p=5#p5]post 5[/url]:", "blocks": ["#4 [color=#808080][​gm]accept all[​/gm][/color]", "Hroc is accepted.", "Bera is accepted.", "#5 [color=#808080][​gm]item Charm: DEF +1[​/gm][/color]", "Charm (DEF +1) is now an item, among magic items.", "#6 [color=#808080][​gm]give Hroc Charm, 2 XP[​/gm][/color]", "Hroc gets Charm (DEF +1) (equipped) and 2 XP (2 now).", "#7 [color=#808080][​gm]table omen: crow, fog[​/gm][/color]", "Rolling “omen” now picks one of 2 rows.", "#8 [color=#808080][​gm]spawn Wolf: HP 40, ATK 1[​/gm][/color]", "Wolf: HP 40/40, ATK 1.", "#9 [color=#808080][​gm]fight[​/gm][/color]", "A fight begins.", "[b]Hroc: initiative[/b] ‹1d6 (2) = [b]2[/b]›", "[b]Bera: initiative[/b] ‹1d6 (5) = [b]5[/b]›", "[b]Wolf: initiative[/b] ‹1d6 (1) = [b]1[/b]›", "#10 [color=#808080][​gm]damage Bera 3[​/gm][/color]", "Bera takes 3 damage: HP 8/11.", "#11 [color=#808080][​gm]effect Hroc Dazed for 3 rounds: ATK -1[​/gm][/color]", "Hroc: Dazed (ATK -1, 3 rounds).", "[b]Round 1[/b]: [b]Bera[/b] HP 8/11 · [b]Hroc[/b] HP 11/11 [i]– Dazed (ATK -1, 3 rounds)[/i] · [b]Wolf[/b] HP 40/40\nYet to act: Bera, Hroc, Wolf"], "proof": "‹proof: post 5, throws 1-3, chain 2cad32, link 3 103f923e01a65f74a34f06cf15385c84›"}','sent',0,1.8000001252999997139e+09,5,6,0,0.0,NULL);
INSERT INTO "outbox" VALUES(5,1,1,NULL,5,0,'dc12075f1f','{"heading": "[b]GM[/b], from the shell:", "blocks": ["#12 Ogre appears.", "Ogre joins the fight.", "[b]Round 1[/b]: [b]Ogre[/b] unhurt · [b]Bera[/b] HP 8/11 · [b]Hroc[/b] HP 11/11 [i]– Dazed (ATK -1, 3 rounds)[/i] · [b]Wolf[/b] HP 40/40\nYet to act: Ogre, Bera, Hroc, Wolf"], "proof": "‹proof: order, chain 2cad32, link 4 430fba256150b0afca1426de15dd3ad0›"}','sent',0,1.8000001862999997139e+09,9,10,0,0.0,NULL);
INSERT INTO "outbox" VALUES(6,1,1,NULL,6,0,'bd26f04dac','{"heading": "[b]alice[/b], in [url=http://forum.example.org/viewtopic.php?p=7#p7]post 7[/url]:", "blocks": ["#13 [color=#808080][​do]attack Wolf[​/do][/color]", "[b]Hroc: attack with Two-handed sword[/b] ‹1d6 (4) + 1d6 (1) - 1 - 1 = [b]3[/b]› vs 4: [color=#c0392b][b]failure[/b][/color] (ATK 6 [color=#808080]= points 4 + Barbarian 2[/color], Two-handed sword -1, Dazed -1, Wolf''s DEF 4)", "#14 [color=#808080][​do]drop torch[​/do][/color]", "Hroc drops Torch.", "#15 [color=#808080][​do]attack Ogre[​/do][/color]", "Hroc will do this in round 2.", "#16 [color=#808080][​secret]1d20[​/secret][/color]", "A secret roll was made. Only the GM has the result.", "[b]Round 1[/b]: [b]Ogre[/b] unhurt · [b]Bera[/b] HP 8/11 · [b]Hroc[/b] HP 11/11 [i]– Dazed (ATK -1, 3 rounds)[/i] (has an action queued) · [b]Wolf[/b] HP 40/40\nYet to act: Ogre, Bera, Wolf"], "proof": "‹proof: post 7, throw 1, chain 2cad32, link 5 b4ba569d1fd00f08976f2966e9962e3f›"}','sent',0,1.8000001862999997139e+09,9,10,0,0.0,NULL);
INSERT INTO "outbox" VALUES(7,1,NULL,'2',7,0,'7945f9392c','{"heading": "[b]alice[/b], in [url=http://forum.example.org/viewtopic.php?p=7#p7]post 7[/url]:", "blocks": ["[color=#808080][​secret]1d20[​/secret][/color]\n#16 1d20 (11) = 11"], "proof": null}','sent',0,1.80000020239999961853e+09,NULL,1,0,0.0,NULL);
INSERT INTO "outbox" VALUES(8,1,1,NULL,8,0,'7b993702b2','{"heading": "[b]Maren[/b], in [url=http://forum.example.org/viewtopic.php?p=8#p8]post 8[/url]:", "blocks": ["#17 [color=#808080][​gm]down Bera[​/gm][/color]", "Bera is down.", "[b]Round 1[/b]: [b]Ogre[/b] unhurt · [b]Bera[/b] HP 8/11, down · [b]Hroc[/b] HP 11/11 [i]– Dazed (ATK -1, 3 rounds)[/i] (has an action queued) · [b]Wolf[/b] HP 40/40\nYet to act: Ogre, Wolf"], "proof": "‹proof: post 8, chain 2cad32, link 6 a0be33f83ee872c3967050aceb774a8d›"}','sent',0,1.8000001862999997139e+09,9,10,0,0.0,NULL);
INSERT INTO "outbox" VALUES(9,1,1,NULL,9,0,'0d1ad36886','{"heading": "[b]bob[/b], in [url=http://forum.example.org/viewtopic.php?p=9#p9]post 9[/url]:", "blocks": ["#18 [color=#808080][​do]attack Wolf[​/do][/color] [b]Refused:[/b] Bera is down, and cannot act. [size=85][color=#808080]A GM can overrule this with [​gm]allow 18[​/gm][/color][/size]", "[b]Round 1[/b]: [b]Ogre[/b] unhurt · [b]Bera[/b] HP 8/11, down · [b]Hroc[/b] HP 11/11 [i]– Dazed (ATK -1, 3 rounds)[/i] (has an action queued) · [b]Wolf[/b] HP 40/40\nYet to act: Ogre, Wolf"], "proof": "‹proof: post 9, chain 2cad32, link 7 efa1bb252d63729dc1d6b9f91a62679f›"}','sent',0,1.8000001862999997139e+09,9,10,0,0.0,NULL);
CREATE TABLE posts (
            board INTEGER NOT NULL REFERENCES boards,
            id INTEGER NOT NULL,
            thread INTEGER NOT NULL,
            author TEXT NOT NULL,
            author_id TEXT,
            digest BLOB NOT NULL,
            history TEXT,
            gone INTEGER NOT NULL DEFAULT 0,
            PRIMARY KEY (board, id)
        ) WITHOUT ROWID;
INSERT INTO "posts" VALUES(1,2,1,'dicebot','5',X'7D07A176C01A7785',NULL,0);
INSERT INTO "posts" VALUES(1,3,1,'alice','3',X'13C725B762D6A3F9','{"reading":[{"tag":"sheet","label":null,"text":"Name: Hroc\nClass: Barbarian\nPoints: ATK 4\nSkills: Alchemy 1, Alertness 3, Intimidate 2, Sense motive 2\nMain skill: Alchemy\nAbilities: Skilled, Die hard\nGear: Two-handed sword, Dagger, Helmet, Leather armor, Adventurer''s kit, Backpack, 2 Rations, Torch, 2 Rope","closed":true}],"standing":[],"spent":[{"tag":"sheet","label":null,"text":"Name: Hroc\nClass: Barbarian\nPoints: ATK 4\nSkills: Alchemy 1, Alertness 3, Intimidate 2, Sense motive 2\nMain skill: Alchemy\nAbilities: Skilled, Die hard\nGear: Two-handed sword, Dagger, Helmet, Leather armor, Adventurer''s kit, Backpack, 2 Rations, Torch, 2 Rope","closed":true}],"noticed":[],"renamed":{},"blocking":[],"forbidden":[]}',0);
INSERT INTO "posts" VALUES(1,4,1,'bob','4',X'DA1D9FCF313BD58D','{"reading":[{"tag":"sheet","label":null,"text":"Name: Bera\nClass: Barbarian\nPoints: ATK 4\nSkills: Alchemy 1, Alertness 3, Intimidate 2, Sense motive 2\nMain skill: Alchemy\nAbilities: Skilled, Die hard\nGear: Two-handed sword, Dagger, Helmet, Leather armor, Adventurer''s kit, Backpack, 2 Rations, Torch, 2 Rope\nShe owes the ferryman a favour.","closed":true},{"tag":"do","label":null,"text":"macro leap = 2d6","closed":true}],"standing":[{"command":{"tag":"do","label":null,"text":"macro leap = 2d6","closed":true},"numbers":[3]}],"spent":[{"tag":"sheet","label":null,"text":"Name: Bera\nClass: Barbarian\nPoints: ATK 4\nSkills: Alchemy 1, Alertness 3, Intimidate 2, Sense motive 2\nMain skill: Alchemy\nAbilities: Skilled, Die hard\nGear: Two-handed sword, Dagger, Helmet, Leather armor, Adventurer''s kit, Backpack, 2 Rations, Torch, 2 Rope\nShe owes the ferryman a favour.","closed":true}],"noticed":[],"renamed":{},"blocking":[],"forbidden":[]}',0);
INSERT INTO "posts" VALUES(1,5,1,'Maren','2',X'F205F7C0123B3D58','{"reading":[{"tag":"gm","label":null,"text":"accept all","closed":true},{"tag":"gm","label":null,"text":"item Charm: DEF +1","closed":true},{"tag":"gm","label":null,"text":"give Hroc Charm, 2 XP","closed":true},{"tag":"gm","label":null,"text":"table omen: crow, fog","closed":true},{"tag":"gm","label":null,"text":"spawn Wolf: HP 40, ATK 1","closed":true},{"tag":"gm","label":null,"text":"fight","closed":true},{"tag":"gm","label":null,"text":"damage Bera 3","closed":true},{"tag":"gm","label":null,"text":"effect Hroc Dazed for 3 rounds: ATK -1","closed":true}],"standing":[{"command":{"tag":"gm","label":null,"text":"accept all","closed":true},"numbers":[4]},{"command":{"tag":"gm","label":null,"text":"item Charm: DEF +1","closed":true},"numbers":[5]},{"command":{"tag":"gm","label":null,"text":"give Hroc Charm, 2 XP","closed":true},"numbers":[6]},{"command":{"tag":"gm","label":null,"text":"table omen: crow, fog","closed":true},"numbers":[7]},{"command":{"tag":"gm","label":null,"text":"spawn Wolf: HP 40, ATK 1","closed":true},"numbers":[8]},{"command":{"tag":"gm","label":null,"text":"fight","closed":true},"numbers":[9]},{"command":{"tag":"gm","label":null,"text":"damage Bera 3","closed":true},"numbers":[10]},{"command":{"tag":"gm","label":null,"text":"effect Hroc Dazed for 3 rounds: ATK -1","closed":true},"numbers":[11]}],"spent":[],"noticed":[],"renamed":{},"blocking":[],"forbidden":[]}',0);
INSERT INTO "posts" VALUES(1,6,1,'dicebot','5',X'6EDE2D98E26AB87F',NULL,0);
INSERT INTO "posts" VALUES(1,7,1,'alice','3',X'8896445389C2B325','{"reading":[{"tag":"do","label":null,"text":"attack Wolf","closed":true},{"tag":"do","label":null,"text":"drop torch","closed":true},{"tag":"do","label":null,"text":"attack Ogre","closed":true},{"tag":"secret","label":null,"text":"1d20","closed":true}],"standing":[{"command":{"tag":"do","label":null,"text":"attack Wolf","closed":true},"numbers":[13]},{"command":{"tag":"do","label":null,"text":"drop torch","closed":true},"numbers":[14]},{"command":{"tag":"do","label":null,"text":"attack Ogre","closed":true},"numbers":[15]},{"command":{"tag":"secret","label":null,"text":"1d20","closed":true},"numbers":[16]}],"spent":[],"noticed":[],"renamed":{},"blocking":[],"forbidden":[]}',0);
INSERT INTO "posts" VALUES(1,8,1,'Maren','2',X'28D1D4099508E2E7','{"reading":[{"tag":"gm","label":null,"text":"down Bera","closed":true}],"standing":[{"command":{"tag":"gm","label":null,"text":"down Bera","closed":true},"numbers":[17]}],"spent":[],"noticed":[],"renamed":{},"blocking":[],"forbidden":[]}',0);
INSERT INTO "posts" VALUES(1,9,1,'bob','4',X'CF8BD5317CCF4580','{"reading":[{"tag":"do","label":null,"text":"attack Wolf","closed":true}],"standing":[],"spent":[{"tag":"do","label":null,"text":"attack Wolf","closed":true}],"noticed":[],"renamed":{},"blocking":[{"tag":"do","label":null,"text":"attack Wolf","closed":true}],"forbidden":[{"command":{"tag":"do","label":null,"text":"attack Wolf","closed":true},"numbers":[18]}]}',0);
INSERT INTO "posts" VALUES(1,10,1,'dicebot','5',X'4F56B6524E2869CA',NULL,0);
INSERT INTO "posts" VALUES(1,11,1,'alice','3',X'971C3BE8E1C4983B','{"reading":[{"tag":"odds","label":null,"text":"3d6! vs 12","closed":true}],"standing":[],"spent":[{"tag":"odds","label":null,"text":"3d6! vs 12","closed":true}],"noticed":[],"renamed":{},"blocking":[],"forbidden":[]}',0);
CREATE TABLE sections (
            board INTEGER NOT NULL REFERENCES boards,
            id INTEGER NOT NULL,
            newest_post INTEGER NOT NULL,
            PRIMARY KEY (board, id)
        ) WITHOUT ROWID;
INSERT INTO "sections" VALUES(1,2,11);
CREATE TABLE state (
            game TEXT NOT NULL,
            entity TEXT NOT NULL,
            key TEXT NOT NULL,
            value TEXT NOT NULL,
            PRIMARY KEY (game, entity, key)
        ) WITHOUT ROWID;
INSERT INTO "state" VALUES('vault','bestiary','Ogre','"[\"HP 77\", false]"');
INSERT INTO "state" VALUES('vault','bestiary','Wolf','"[\"HP 40, ATK 1\", true]"');
INSERT INTO "state" VALUES('vault','character:1','accepted','1');
INSERT INTO "state" VALUES('vault','character:1','drawn:Charm','4');
INSERT INTO "state" VALUES('vault','character:1','drawn:Helmet','2');
INSERT INTO "state" VALUES('vault','character:1','drawn:Leather armor','3');
INSERT INTO "state" VALUES('vault','character:1','drawn:Two-handed sword','1');
INSERT INTO "state" VALUES('vault','character:1','effects:Dazed','"{\"rounds\": 3, \"text\": \"ATK -1\"}"');
INSERT INTO "state" VALUES('vault','character:1','equipped:Charm','1');
INSERT INTO "state" VALUES('vault','character:1','equipped:Helmet','1');
INSERT INTO "state" VALUES('vault','character:1','equipped:Leather armor','1');
INSERT INTO "state" VALUES('vault','character:1','equipped:Two-handed sword','1');
INSERT INTO "state" VALUES('vault','character:1','fighting','1');
INSERT INTO "state" VALUES('vault','character:1','items:Adventurer''s kit','1');
INSERT INTO "state" VALUES('vault','character:1','items:Backpack','1');
INSERT INTO "state" VALUES('vault','character:1','items:Charm','1');
INSERT INTO "state" VALUES('vault','character:1','items:Dagger','1');
INSERT INTO "state" VALUES('vault','character:1','items:Helmet','1');
INSERT INTO "state" VALUES('vault','character:1','items:Leather armor','1');
INSERT INTO "state" VALUES('vault','character:1','items:Rations','2');
INSERT INTO "state" VALUES('vault','character:1','items:Rope','2');
INSERT INTO "state" VALUES('vault','character:1','items:Two-handed sword','1');
INSERT INTO "state" VALUES('vault','character:1','name','"Hroc"');
INSERT INTO "state" VALUES('vault','character:1','numbers:Gold','3');
INSERT INTO "state" VALUES('vault','character:1','numbers:Potions today','0');
INSERT INTO "state" VALUES('vault','character:1','numbers:XP','2');
INSERT INTO "state" VALUES('vault','character:1','owner','"3"');
INSERT INTO "state" VALUES('vault','character:1','picks:Barbarian','1');
INSERT INTO "state" VALUES('vault','character:1','picks:Die hard','1');
INSERT INTO "state" VALUES('vault','character:1','picks:Main skill: Alchemy','1');
INSERT INTO "state" VALUES('vault','character:1','picks:Skilled','1');
INSERT INTO "state" VALUES('vault','character:1','placed:ATK','4');
INSERT INTO "state" VALUES('vault','character:1','placed:Alchemy','1');
INSERT INTO "state" VALUES('vault','character:1','placed:Alertness','3');
INSERT INTO "state" VALUES('vault','character:1','placed:Intimidate','2');
INSERT INTO "state" VALUES('vault','character:1','placed:Sense motive','2');
INSERT INTO "state" VALUES('vault','character:1','player','"alice"');
INSERT INTO "state" VALUES('vault','character:1','post','3');
INSERT INTO "state" VALUES('vault','character:1','since:Barbarian','1');
INSERT INTO "state" VALUES('vault','character:1','since:Die hard','1');
INSERT INTO "state" VALUES('vault','character:1','since:Main skill: Alchemy','1');
INSERT INTO "state" VALUES('vault','character:1','since:Skilled','1');
INSERT INTO "state" VALUES('vault','character:1','used:Class','1');
INSERT INTO "state" VALUES('vault','character:1','used:Class ability','1');
INSERT INTO "state" VALUES('vault','character:1','used:Common ability','1');
INSERT INTO "state" VALUES('vault','character:1','used:Main skill','1');
INSERT INTO "state" VALUES('vault','character:12.0','accepted','1');
INSERT INTO "state" VALUES('vault','character:12.0','fighting','1');
INSERT INTO "state" VALUES('vault','character:12.0','finished','1');
INSERT INTO "state" VALUES('vault','character:12.0','hidden','1');
INSERT INTO "state" VALUES('vault','character:12.0','kind','"Ogre"');
INSERT INTO "state" VALUES('vault','character:12.0','name','"Ogre"');
INSERT INTO "state" VALUES('vault','character:12.0','numbers:Gold','0');
INSERT INTO "state" VALUES('vault','character:12.0','numbers:Potions today','0');
INSERT INTO "state" VALUES('vault','character:12.0','numbers:XP','0');
INSERT INTO "state" VALUES('vault','character:12.0','stated:HP','72');
INSERT INTO "state" VALUES('vault','character:12.0','stated:Skill points','-8');
INSERT INTO "state" VALUES('vault','character:12.0','stated:Stat points','-4');
INSERT INTO "state" VALUES('vault','character:12.0','used:Class ability','1');
INSERT INTO "state" VALUES('vault','character:12.0','used:Common ability','1');
INSERT INTO "state" VALUES('vault','character:12.0','used:Main skill','1');
INSERT INTO "state" VALUES('vault','character:2','accepted','1');
INSERT INTO "state" VALUES('vault','character:2','down','1');
INSERT INTO "state" VALUES('vault','character:2','drawn:Helmet','2');
INSERT INTO "state" VALUES('vault','character:2','drawn:Leather armor','3');
INSERT INTO "state" VALUES('vault','character:2','drawn:Two-handed sword','1');
INSERT INTO "state" VALUES('vault','character:2','equipped:Helmet','1');
INSERT INTO "state" VALUES('vault','character:2','equipped:Leather armor','1');
INSERT INTO "state" VALUES('vault','character:2','equipped:Two-handed sword','1');
INSERT INTO "state" VALUES('vault','character:2','fighting','1');
INSERT INTO "state" VALUES('vault','character:2','items:Adventurer''s kit','1');
INSERT INTO "state" VALUES('vault','character:2','items:Backpack','1');
INSERT INTO "state" VALUES('vault','character:2','items:Dagger','1');
INSERT INTO "state" VALUES('vault','character:2','items:Helmet','1');
INSERT INTO "state" VALUES('vault','character:2','items:Leather armor','1');
INSERT INTO "state" VALUES('vault','character:2','items:Rations','2');
INSERT INTO "state" VALUES('vault','character:2','items:Rope','2');
INSERT INTO "state" VALUES('vault','character:2','items:Torch','1');
INSERT INTO "state" VALUES('vault','character:2','items:Two-handed sword','1');
INSERT INTO "state" VALUES('vault','character:2','left:HP','8');
INSERT INTO "state" VALUES('vault','character:2','name','"Bera"');
INSERT INTO "state" VALUES('vault','character:2','notes:0001','"She owes the ferryman a favour."');
INSERT INTO "state" VALUES('vault','character:2','numbers:Gold','3');
INSERT INTO "state" VALUES('vault','character:2','numbers:Potions today','0');
INSERT INTO "state" VALUES('vault','character:2','numbers:XP','0');
INSERT INTO "state" VALUES('vault','character:2','owner','"4"');
INSERT INTO "state" VALUES('vault','character:2','picks:Barbarian','1');
INSERT INTO "state" VALUES('vault','character:2','picks:Die hard','1');
INSERT INTO "state" VALUES('vault','character:2','picks:Main skill: Alchemy','1');
INSERT INTO "state" VALUES('vault','character:2','picks:Skilled','1');
INSERT INTO "state" VALUES('vault','character:2','placed:ATK','4');
INSERT INTO "state" VALUES('vault','character:2','placed:Alchemy','1');
INSERT INTO "state" VALUES('vault','character:2','placed:Alertness','3');
INSERT INTO "state" VALUES('vault','character:2','placed:Intimidate','2');
INSERT INTO "state" VALUES('vault','character:2','placed:Sense motive','2');
INSERT INTO "state" VALUES('vault','character:2','player','"bob"');
INSERT INTO "state" VALUES('vault','character:2','post','4');
INSERT INTO "state" VALUES('vault','character:2','rolls:leap','"2d6"');
INSERT INTO "state" VALUES('vault','character:2','since:Barbarian','1');
INSERT INTO "state" VALUES('vault','character:2','since:Die hard','1');
INSERT INTO "state" VALUES('vault','character:2','since:Main skill: Alchemy','1');
INSERT INTO "state" VALUES('vault','character:2','since:Skilled','1');
INSERT INTO "state" VALUES('vault','character:2','used:Class','1');
INSERT INTO "state" VALUES('vault','character:2','used:Class ability','1');
INSERT INTO "state" VALUES('vault','character:2','used:Common ability','1');
INSERT INTO "state" VALUES('vault','character:2','used:Main skill','1');
INSERT INTO "state" VALUES('vault','character:8.0','accepted','1');
INSERT INTO "state" VALUES('vault','character:8.0','fighting','1');
INSERT INTO "state" VALUES('vault','character:8.0','finished','1');
INSERT INTO "state" VALUES('vault','character:8.0','kind','"Wolf"');
INSERT INTO "state" VALUES('vault','character:8.0','name','"Wolf"');
INSERT INTO "state" VALUES('vault','character:8.0','numbers:Gold','0');
INSERT INTO "state" VALUES('vault','character:8.0','numbers:Potions today','0');
INSERT INTO "state" VALUES('vault','character:8.0','numbers:XP','0');
INSERT INTO "state" VALUES('vault','character:8.0','stated:ATK','1');
INSERT INTO "state" VALUES('vault','character:8.0','stated:HP','35');
INSERT INTO "state" VALUES('vault','character:8.0','stated:Skill points','-8');
INSERT INTO "state" VALUES('vault','character:8.0','stated:Stat points','-4');
INSERT INTO "state" VALUES('vault','character:8.0','used:Class ability','1');
INSERT INTO "state" VALUES('vault','character:8.0','used:Common ability','1');
INSERT INTO "state" VALUES('vault','character:8.0','used:Main skill','1');
INSERT INTO "state" VALUES('vault','fight','did:character:1','"[1, [\"major\", \"attack\"]]"');
INSERT INTO "state" VALUES('vault','fight','in:character:1','"[2, 2]"');
INSERT INTO "state" VALUES('vault','fight','in:character:12.0','"[6, 5]"');
INSERT INTO "state" VALUES('vault','fight','in:character:2','"[5, 3]"');
INSERT INTO "state" VALUES('vault','fight','in:character:8.0','"[1, 4]"');
INSERT INTO "state" VALUES('vault','fight','queue:character:1','"[[15, \"attack Ogre\", false, 2]]"');
INSERT INTO "state" VALUES('vault','fight','round','1');
INSERT INTO "state" VALUES('vault','forbidden','15','"[\"character:1\", \"attack Ogre\"]"');
INSERT INTO "state" VALUES('vault','forbidden','18','"[\"character:2\", \"attack Wolf\"]"');
INSERT INTO "state" VALUES('vault','items','Charm','"DEF +1"');
INSERT INTO "state" VALUES('vault','kind:ogre','character:12.0','1');
INSERT INTO "state" VALUES('vault','kind:wolf','character:8.0','1');
INSERT INTO "state" VALUES('vault','member:3','character:1','1');
INSERT INTO "state" VALUES('vault','member:4','character:2','1');
INSERT INTO "state" VALUES('vault','monsters','character:12.0','1');
INSERT INTO "state" VALUES('vault','monsters','character:8.0','1');
INSERT INTO "state" VALUES('vault','names','bera','"character:2"');
INSERT INTO "state" VALUES('vault','names','hroc','"character:1"');
INSERT INTO "state" VALUES('vault','names','ogre','"character:12.0"');
INSERT INTO "state" VALUES('vault','names','wolf','"character:8.0"');
INSERT INTO "state" VALUES('vault','players','character:1','1');
INSERT INTO "state" VALUES('vault','players','character:2','1');
INSERT INTO "state" VALUES('vault','tables','omen','"[\"crow\", \"fog\"]"');
CREATE TABLE threads (
            board INTEGER NOT NULL REFERENCES boards,
            id INTEGER NOT NULL,
            watched INTEGER NOT NULL DEFAULT 0,
            title TEXT NOT NULL DEFAULT '',
            section INTEGER,
            since INTEGER NOT NULL DEFAULT 0,
            cursor INTEGER NOT NULL DEFAULT 0,
            position INTEGER NOT NULL DEFAULT 0,
            size INTEGER,
            drift INTEGER NOT NULL DEFAULT 0,
            stamp TEXT,
            moved INTEGER NOT NULL DEFAULT 1,
            read_at REAL,
            active_at REAL NOT NULL DEFAULT 0,
            sweep_offset INTEGER,
            swept_at REAL NOT NULL DEFAULT 0,
            failures INTEGER NOT NULL DEFAULT 0,
            retry_at REAL NOT NULL DEFAULT 0,
            error TEXT,
            PRIMARY KEY (board, id)
        ) WITHOUT ROWID;
INSERT INTO "threads" VALUES(1,1,1,'The Vault',2,1,11,10,11,0,'11/10',0,1.80000026339999961853e+09,1.80000026339999961853e+09,NULL,1800000062.1,0,0.0,NULL);
CREATE TABLE unfinished (
            id INTEGER PRIMARY KEY,
            board INTEGER NOT NULL REFERENCES boards,
            game TEXT NOT NULL,
            thread INTEGER,
            turn INTEGER NOT NULL,
            letter TEXT NOT NULL
        );
INSERT INTO "unfinished" VALUES(1,1,'vault',1,10,'{"heading": "[b]alice[/b], in [url=http://forum.example.org/viewtopic.php?p=11#p11]post 11[/url]:", "blocks": ["", "[b]Round 1[/b]: [b]Ogre[/b] unhurt · [b]Bera[/b] HP 8/11, down · [b]Hroc[/b] HP 11/11 [i]– Dazed (ATK -1, 3 rounds)[/i] (has an action queued) · [b]Wolf[/b] HP 40/40\nYet to act: Ogre, Wolf"], "proof": "‹proof: post 11, chain 2cad32, link 8 dbad12ce8fdabe2ffa73bbf74561d506›", "blanks": [[0, ["3d6!", ">", "12", "down", []], {"command": "[odds]3d6! vs 12[/odds]", "first": true, "label": null, "expression": "3d6! vs 12", "parts": [], "notes": []}, []]]}');
CREATE UNIQUE INDEX "idx__sqlite_migrations_migration_set_name"
    ON "_sqlite_migrations" ("migration_set", "name");
CREATE INDEX posts_by_thread ON posts (board, thread, id);
CREATE INDEX chains_by_thread ON chains (board, thread);
CREATE INDEX changes_by_line ON changes (line);
CREATE INDEX outbox_open ON outbox (board, turn, part) WHERE state != 'sent';
CREATE TRIGGER answers_no_update BEFORE UPDATE ON answers
                BEGIN SELECT RAISE(ABORT, 'the ledger is append-only'); END;
CREATE TRIGGER answers_no_delete BEFORE DELETE ON answers
                BEGIN SELECT RAISE(ABORT, 'the ledger is append-only'); END;
CREATE TRIGGER ledger_no_update BEFORE UPDATE ON ledger
                BEGIN SELECT RAISE(ABORT, 'the ledger is append-only'); END;
CREATE TRIGGER ledger_no_delete BEFORE DELETE ON ledger
                BEGIN SELECT RAISE(ABORT, 'the ledger is append-only'); END;
CREATE TRIGGER changes_no_update BEFORE UPDATE ON changes
                BEGIN SELECT RAISE(ABORT, 'the ledger is append-only'); END;
CREATE TRIGGER changes_no_delete BEFORE DELETE ON changes
                BEGIN SELECT RAISE(ABORT, 'the ledger is append-only'); END;
COMMIT;

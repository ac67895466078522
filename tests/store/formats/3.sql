PRAGMA application_id = 1383033964;
BEGIN TRANSACTION;
CREATE TABLE "_sqlite_migrations" (
   "id" INTEGER PRIMARY KEY,
   "migration_set" TEXT,
   "name" TEXT,
   "applied_at" TEXT
);
INSERT INTO "_sqlite_migrations" VALUES(1,'rollkeeper','m001_first_release','2027-01-04 18:33:26.978222+00:00');
INSERT INTO "_sqlite_migrations" VALUES(2,'rollkeeper','m002_unfinished_letters','2027-01-04 18:33:26.978469+00:00');
INSERT INTO "_sqlite_migrations" VALUES(3,'rollkeeper','m003_alerts_deadlines_and_tallies','2027-01-04 18:33:26.987949+00:00');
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
INSERT INTO "answers" VALUES(4,1.8000002472999997139e+09,'vault',1,1,7,'bob','4',1,4);
INSERT INTO "answers" VALUES(5,1.8000002472999997139e+09,'vault',1,1,NULL,'Rollkeeper',NULL,1,5);
INSERT INTO "answers" VALUES(6,1.8000867682999997139e+09,'vault',1,1,NULL,'Rollkeeper',NULL,1,6);
CREATE TABLE boards (
            id INTEGER PRIMARY KEY,
            address TEXT NOT NULL UNIQUE,
            name TEXT NOT NULL,
            posted_at REAL NOT NULL DEFAULT 0,
            polled_at REAL,
            error TEXT
        , restored INTEGER NOT NULL DEFAULT 0);
INSERT INTO "boards" VALUES(1,'forum.example.org','tavern',1.80008676939999961853e+09,1.80008678439999961853e+09,NULL,0);
CREATE TABLE chains (
            id INTEGER PRIMARY KEY,
            board INTEGER NOT NULL REFERENCES boards,
            thread INTEGER NOT NULL,
            used INTEGER NOT NULL DEFAULT 0,
            waypoints BLOB NOT NULL
        );
INSERT INTO "chains" VALUES(1,1,1,6,X'B856CF8515D6C184F5EEAD601B15745E319A2192A7027792DFE150CA5AF27AFD1C323B1A44C0DCFF63F041EC42A4DF116274E52D488C93FDF5CE4F3D4748B2910BAD69A133BA24264452408AF98C9BDAB86F9905DD0D52ABE949D60FB164AD8D85F0EFE4CA913F898970212541F5CC82E25B7C0DCC7C10A7E30BE2C6D70527070B2803962926632DBDBFB463059093F979536D19C12A9D37718A399B4C59A6FCF3C9626295BDC1EB123D90C7022FFE7FE4C51FFDD9527548A6DC2ACB9018B96DECDCFFAD439BD5CEBC0FE2D0887BC0F6BAD6E1473700BE334819D401322C3F7ADE663326ECD1C6B7492727904D1540DA758AFA49927DECD0BB377609B62B626DCFAC7D0129EEA596BB6EF2D53CC483D63D5C6AF26D0B23E1A98D4520C7F5C0AD44D954569DC063243917CCF00907E51FD36D188C94E678A2CEBEB4C59CC2F6D738276B9336096A56DEFB2A0657425D854A3F5ABAB0B6EC575561532E6CF8CCEB0EA35EFC3DA86BFD70C3CCE08D293DD0989B25C67BBAAE0C506801FA7054ACEBE111AE11AD21A2D137940B9B3E43DE31DF1A2A061BF7570655ECB91100CF36837A13DE96B1C5D09F4C0685002DBEC04CB12BE61C570F2A64E9769E0521B9876490EFB6BC416C69D29A6617B89C43E696FB009C1F0B1732C07D3414F42E954D89AEFADB7E40A9CDE2F628897B6C71002C387A4D556897EECFFD7D78A0281B9ED1AD8CDE465DABF65CC18F85EC181681A6D36656FA18A63A086CBF20274E1076A2BDA325014D600DD183D13283C404D5114417185B97116A3D03CE5F53B2D4D64D08D9359E117E38D15ED9DFA89E1532FD88693E9585D0420988FD1EC48ED40612735CE41FD7B87E7E06727B17D1BC18DA0CBB12E2632104B8F6217548D6E411E721E3C1FCF776D492FB8CA5E881805A2A206B42603F414AC2A651CC4BDD32DD0AFFCABA525515883E40C56552B6A508CE020AE9ABA740BA018EF08969469B06124937A13B11297FC02E4A406339C88D172A9DBECB420635B377B1C46E087968E7607D65DB444E546D27AE9DDB49BC00BBC3DA578F3097BFF9C604D731CEBF2F312ABD526FFD4139B92BA0366CB786E04B13DBC20A3A6B3B5344540843627227F04C7111D88B73320DEE26A28DC6D81D14147D2292F3B7758DB5053884766809C36DABD5502DD27BDEACDFCDBA5D88EF5323A902191D2660DFE1765BB737AD12E65D2A81CE29E17160DE14A4F6E7A2D88AA6255CAF3F01A042346CB8507F5920277105259E7A363FCB7E636F4217EAE4416112DD2D2A49F7F53BB90C50F51C1660340E1A738F95496CDFB48A69CFE37667BE2267DCE5184F2FD1721B32D83D76DC2647D0724B2DFC2D273AE1ABDA49B8051DEF9FACACFF088A2487EAF34CDBEBC846BD5AB73B2F008A044CC66C86C807D4A3F079B72B1F58034B68DC85F97F95DA13B1CB919E12F79710A366C5E913A4796B4DBC40492F2A910A3321DDCBE881890B556B8C0ED7BE402EE4B21387BC378116AF63D2DA3CC9C8631B46D08865DE00668F2DA675DB756921EF87F8A3EC17714E13CBDB5E9E89E129A76B05C3EAF906D85EE751C5D73D470B58F8BAAF4025B961E945F3899B7D82FCD81FAE0D240E1EA6E9991E9FC04A06CED935640752ADAB3834A5983BC2F19A2D4E23A1CE5B73D257B3E1F6FF349AB88CF4023040D9C9455E309025C4098597FC31AE34C2DF8FA05215A40B53AE43EF94C0504AA0E008EF342D68500F82700C85367F39B8A26F2113F73253FE8789324BC9D5AE3AF6ADA021B3E22A12C89000BB494AF1E654DCA74613CABE576C68DDFE3D601F3DC464C324B9890390BA77BCE74F6530A441DC4A12361EC8173C91518D3471C398541B7ED22D362981A44BB1643EF7E275893CB7999742338B3FA16703CF0DFE00CE6FDF969936899239ABDB62969D7F8716AEBC0828D03A18E861AC0227B9F0AD0EEBDC985B50D5731AC388C6E2FB70104049F9ACC23A0F5D4725A229DEE74EC31EB91F2D23A1F6AD82A7C48A55C643CC14274D148F4D588EFEABA029DB3B368E8A5AB655242AE023C44D37A3DDA5B82A3918AC5EEC5704D7A243A1931552A2B7346E49A34A6F0A2B0AAEF25DAEB7AF64ACA0C10224B785DB77CCB3915F82332A56BBDE16D66453198AF01831C3B90619D6D3D61B8107F58FFAF18B3DCED9A53A0346741B8CF08732F2DF8D6664BACFBB1B6704717C32F96133FC928C7164492AB2EB483D1C89F3B986121C3FA8E5F908F2119FB608BB7240DC6D81485274D221860918');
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
INSERT INTO "changes" VALUES(44,2,'character:1','orders:absent','null','"attack Orc"');
INSERT INTO "changes" VALUES(45,4,'names','pip','null','"character:4"');
INSERT INTO "changes" VALUES(46,4,'players','character:4','null','1');
INSERT INTO "changes" VALUES(47,4,'member:4','character:4','null','1');
INSERT INTO "changes" VALUES(48,4,'character:4','name','null','"Pip"');
INSERT INTO "changes" VALUES(49,4,'character:4','owner','null','"4"');
INSERT INTO "changes" VALUES(50,4,'character:4','player','null','"bob"');
INSERT INTO "changes" VALUES(51,4,'character:4','post','null','4');
INSERT INTO "changes" VALUES(52,4,'character:4','as_posted','null','"{\"name\": \"Pip\", \"owner\": \"4\", \"player\": \"bob\", \"post\": 4, \"numbers:XP\": 0, \"numbers:Gold\": 3, \"numbers:Potions today\": 0, \"placed:ATK\": 4, \"placed:Alchemy\": 1, \"placed:Alertness\": 3, \"placed:Intimidate\": 2, \"placed:Sense motive\": 2, \"picks:Barbarian\": 1, \"picks:Main skill: Alchemy\": 1, \"picks:Die hard\": 1, \"picks:Skilled\": 1, \"since:Barbarian\": 1, \"since:Main skill: Alchemy\": 1, \"since:Die hard\": 1, \"since:Skilled\": 1, \"used:Class\": 1, \"used:Main skill\": 1, \"used:Class ability\": 1, \"used:Common ability\": 1, \"items:Two-handed sword\": 1, \"items:Dagger\": 1, \"items:Helmet\": 1, \"items:Leather armor\": 1, \"items:Adventurer''s kit\": 1, \"items:Backpack\": 1, \"items:Rations\": 2, \"items:Torch\": 1, \"items:Rope\": 2, \"equipped:Two-handed sword\": 1, \"equipped:Helmet\": 1, \"equipped:Leather armor\": 1, \"drawn:Two-handed sword\": 1, \"drawn:Helmet\": 2, \"drawn:Leather armor\": 3}"');
INSERT INTO "changes" VALUES(53,4,'character:4','numbers:XP','null','0');
INSERT INTO "changes" VALUES(54,4,'character:4','numbers:Gold','null','3');
INSERT INTO "changes" VALUES(55,4,'character:4','numbers:Potions today','null','0');
INSERT INTO "changes" VALUES(56,4,'character:4','placed:ATK','null','4');
INSERT INTO "changes" VALUES(57,4,'character:4','placed:Alchemy','null','1');
INSERT INTO "changes" VALUES(58,4,'character:4','placed:Alertness','null','3');
INSERT INTO "changes" VALUES(59,4,'character:4','placed:Intimidate','null','2');
INSERT INTO "changes" VALUES(60,4,'character:4','placed:Sense motive','null','2');
INSERT INTO "changes" VALUES(61,4,'character:4','picks:Barbarian','null','1');
INSERT INTO "changes" VALUES(62,4,'character:4','picks:Main skill: Alchemy','null','1');
INSERT INTO "changes" VALUES(63,4,'character:4','picks:Die hard','null','1');
INSERT INTO "changes" VALUES(64,4,'character:4','picks:Skilled','null','1');
INSERT INTO "changes" VALUES(65,4,'character:4','since:Barbarian','null','1');
INSERT INTO "changes" VALUES(66,4,'character:4','since:Main skill: Alchemy','null','1');
INSERT INTO "changes" VALUES(67,4,'character:4','since:Die hard','null','1');
INSERT INTO "changes" VALUES(68,4,'character:4','since:Skilled','null','1');
INSERT INTO "changes" VALUES(69,4,'character:4','used:Class','null','1');
INSERT INTO "changes" VALUES(70,4,'character:4','used:Main skill','null','1');
INSERT INTO "changes" VALUES(71,4,'character:4','used:Class ability','null','1');
INSERT INTO "changes" VALUES(72,4,'character:4','used:Common ability','null','1');
INSERT INTO "changes" VALUES(73,4,'character:4','items:Two-handed sword','null','1');
INSERT INTO "changes" VALUES(74,4,'character:4','items:Dagger','null','1');
INSERT INTO "changes" VALUES(75,4,'character:4','items:Helmet','null','1');
INSERT INTO "changes" VALUES(76,4,'character:4','items:Leather armor','null','1');
INSERT INTO "changes" VALUES(77,4,'character:4','items:Adventurer''s kit','null','1');
INSERT INTO "changes" VALUES(78,4,'character:4','items:Backpack','null','1');
INSERT INTO "changes" VALUES(79,4,'character:4','items:Rations','null','2');
INSERT INTO "changes" VALUES(80,4,'character:4','items:Torch','null','1');
INSERT INTO "changes" VALUES(81,4,'character:4','items:Rope','null','2');
INSERT INTO "changes" VALUES(82,4,'character:4','equipped:Two-handed sword','null','1');
INSERT INTO "changes" VALUES(83,4,'character:4','equipped:Helmet','null','1');
INSERT INTO "changes" VALUES(84,4,'character:4','equipped:Leather armor','null','1');
INSERT INTO "changes" VALUES(85,4,'character:4','drawn:Two-handed sword','null','1');
INSERT INTO "changes" VALUES(86,4,'character:4','drawn:Helmet','null','2');
INSERT INTO "changes" VALUES(87,4,'character:4','drawn:Leather armor','null','3');
INSERT INTO "changes" VALUES(88,5,'character:1','as_posted','"{\"name\": \"Hroc\", \"owner\": \"3\", \"player\": \"alice\", \"post\": 3, \"numbers:XP\": 0, \"numbers:Gold\": 3, \"numbers:Potions today\": 0, \"placed:ATK\": 4, \"placed:Alchemy\": 1, \"placed:Alertness\": 3, \"placed:Intimidate\": 2, \"placed:Sense motive\": 2, \"picks:Barbarian\": 1, \"picks:Main skill: Alchemy\": 1, \"picks:Die hard\": 1, \"picks:Skilled\": 1, \"since:Barbarian\": 1, \"since:Main skill: Alchemy\": 1, \"since:Die hard\": 1, \"since:Skilled\": 1, \"used:Class\": 1, \"used:Main skill\": 1, \"used:Class ability\": 1, \"used:Common ability\": 1, \"items:Two-handed sword\": 1, \"items:Dagger\": 1, \"items:Helmet\": 1, \"items:Leather armor\": 1, \"items:Adventurer''s kit\": 1, \"items:Backpack\": 1, \"items:Rations\": 2, \"items:Torch\": 1, \"items:Rope\": 2, \"equipped:Two-handed sword\": 1, \"equipped:Helmet\": 1, \"equipped:Leather armor\": 1, \"drawn:Two-handed sword\": 1, \"drawn:Helmet\": 2, \"drawn:Leather armor\": 3}"','null');
INSERT INTO "changes" VALUES(89,5,'character:1','accepted','null','1');
INSERT INTO "changes" VALUES(90,5,'character:4','as_posted','"{\"name\": \"Pip\", \"owner\": \"4\", \"player\": \"bob\", \"post\": 4, \"numbers:XP\": 0, \"numbers:Gold\": 3, \"numbers:Potions today\": 0, \"placed:ATK\": 4, \"placed:Alchemy\": 1, \"placed:Alertness\": 3, \"placed:Intimidate\": 2, \"placed:Sense motive\": 2, \"picks:Barbarian\": 1, \"picks:Main skill: Alchemy\": 1, \"picks:Die hard\": 1, \"picks:Skilled\": 1, \"since:Barbarian\": 1, \"since:Main skill: Alchemy\": 1, \"since:Die hard\": 1, \"since:Skilled\": 1, \"used:Class\": 1, \"used:Main skill\": 1, \"used:Class ability\": 1, \"used:Common ability\": 1, \"items:Two-handed sword\": 1, \"items:Dagger\": 1, \"items:Helmet\": 1, \"items:Leather armor\": 1, \"items:Adventurer''s kit\": 1, \"items:Backpack\": 1, \"items:Rations\": 2, \"items:Torch\": 1, \"items:Rope\": 2, \"equipped:Two-handed sword\": 1, \"equipped:Helmet\": 1, \"equipped:Leather armor\": 1, \"drawn:Two-handed sword\": 1, \"drawn:Helmet\": 2, \"drawn:Leather armor\": 3}"','null');
INSERT INTO "changes" VALUES(91,5,'character:4','accepted','null','1');
INSERT INTO "changes" VALUES(92,6,'bestiary','Orc','null','"[\"HP 90, DEF 2\", true]"');
INSERT INTO "changes" VALUES(93,6,'names','orc','null','"character:6.0"');
INSERT INTO "changes" VALUES(94,6,'monsters','character:6.0','null','1');
INSERT INTO "changes" VALUES(95,6,'kind:orc','character:6.0','null','1');
INSERT INTO "changes" VALUES(96,6,'character:6.0','name','null','"Orc"');
INSERT INTO "changes" VALUES(97,6,'character:6.0','accepted','null','1');
INSERT INTO "changes" VALUES(98,6,'character:6.0','finished','null','1');
INSERT INTO "changes" VALUES(99,6,'character:6.0','kind','null','"Orc"');
INSERT INTO "changes" VALUES(100,6,'character:6.0','numbers:XP','null','0');
INSERT INTO "changes" VALUES(101,6,'character:6.0','numbers:Gold','null','0');
INSERT INTO "changes" VALUES(102,6,'character:6.0','numbers:Potions today','null','0');
INSERT INTO "changes" VALUES(103,6,'character:6.0','stated:HP','null','85');
INSERT INTO "changes" VALUES(104,6,'character:6.0','stated:Stat points','null','-4');
INSERT INTO "changes" VALUES(105,6,'character:6.0','stated:Skill points','null','-8');
INSERT INTO "changes" VALUES(106,6,'character:6.0','stated:DEF','null','-2');
INSERT INTO "changes" VALUES(107,6,'character:6.0','used:Main skill','null','1');
INSERT INTO "changes" VALUES(108,6,'character:6.0','used:Class ability','null','1');
INSERT INTO "changes" VALUES(109,6,'character:6.0','used:Common ability','null','1');
INSERT INTO "changes" VALUES(110,7,'game','deadline','null','172800');
INSERT INTO "changes" VALUES(111,8,'fight','round','null','1');
INSERT INTO "changes" VALUES(112,8,'fight','began','null','8');
INSERT INTO "changes" VALUES(113,8,'fight','in:character:1','null','"[6, 3]"');
INSERT INTO "changes" VALUES(114,8,'fight','in:character:4','null','"[3, 4]"');
INSERT INTO "changes" VALUES(115,8,'fight','in:character:6.0','null','"[1, 5]"');
INSERT INTO "changes" VALUES(116,8,'character:1','fighting','null','1');
INSERT INTO "changes" VALUES(117,8,'character:4','fighting','null','1');
INSERT INTO "changes" VALUES(118,8,'character:6.0','fighting','null','1');
INSERT INTO "changes" VALUES(119,9,'game','away:character:4','null','"[1800605047, 7]"');
INSERT INTO "changes" VALUES(120,10,'fight','did:character:4','null','"[1, [\"passed\", \"pass\"]]"');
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
            detail TEXT NOT NULL, author TEXT COLLATE NOCASE,
            UNIQUE (game, number)
        );
INSERT INTO "ledger" VALUES(1,1,'vault',1,'sheet','thread','sheet',NULL,'Name: Hroc
Class: Barbarian
Points: ATK 4
Skills: Alchemy 1, Alertness 3, Intimidate 2, Sense motive 2
Main skill: Alchemy
Abilities: Skilled, Die hard
Gear: Two-handed sword, Dagger, Helmet, Leather armor, Adventurer''s kit, Backpack, 2 Rations, Torch, 2 Rope','{"text":"Hroc is made. Still to spend or choose: Skill points 3.","rolls":[],"added_later":false}','alice');
INSERT INTO "ledger" VALUES(2,1,'vault',2,'action','thread','do',NULL,'when absent: attack Orc','{"text":"When absent, Hroc will: attack Orc. This counts only once a GM sets a deadline.","rolls":[],"added_later":false}','alice');
INSERT INTO "ledger" VALUES(3,1,'vault',3,'roll','thread','roll',NULL,'4d6','{"label":null,"total":16,"dice":[{"sides":6,"face":3},{"sides":6,"face":6},{"sides":6,"face":3},{"sides":6,"face":4}],"outcome":null,"marks":[],"parts":[],"text":"4d6 (3, 6, 3, 4) = 16","added_later":false}','alice');
INSERT INTO "ledger" VALUES(4,2,'vault',4,'sheet','thread','sheet',NULL,'Name: Pip
Class: Barbarian
Points: ATK 4
Skills: Alchemy 1, Alertness 3, Intimidate 2, Sense motive 2
Main skill: Alchemy
Abilities: Skilled, Die hard
Gear: Two-handed sword, Dagger, Helmet, Leather armor, Adventurer''s kit, Backpack, 2 Rations, Torch, 2 Rope','{"text":"Pip is made. Still to spend or choose: Skill points 3.","rolls":[],"added_later":false}','bob');
INSERT INTO "ledger" VALUES(5,3,'vault',5,'order','thread','gm',NULL,'accept all','{"text":"Hroc is accepted. Pip is accepted.","rolls":[],"added_later":false}','Maren');
INSERT INTO "ledger" VALUES(6,3,'vault',6,'order','thread','gm',NULL,'spawn Orc: HP 90, DEF 2','{"text":"Orc: HP 90/90, DEF 2.","rolls":[],"added_later":false}','Maren');
INSERT INTO "ledger" VALUES(7,3,'vault',7,'order','thread','gm',NULL,'deadline 2 days','{"text":"In a fight, each of you now has 2 days to act, with a reminder halfway. After that I play your “when absent” order, or else you pass.","rolls":[],"added_later":false}','Maren');
INSERT INTO "ledger" VALUES(8,3,'vault',8,'order','thread','gm',NULL,'fight','{"text":"A fight begins. Hroc: initiative 1d6 (6) = 6. Pip: initiative 1d6 (3) = 3. Orc: initiative 1d6 (1) = 1.","rolls":[{"label":"Hroc: initiative","total":6,"dice":[{"sides":6,"face":6}],"outcome":null,"marks":[],"parts":[],"text":"1d6 (6) = 6"},{"label":"Pip: initiative","total":3,"dice":[{"sides":6,"face":3}],"outcome":null,"marks":[],"parts":[],"text":"1d6 (3) = 3"},{"label":"Orc: initiative","total":1,"dice":[{"sides":6,"face":1}],"outcome":null,"marks":[],"parts":[],"text":"1d6 (1) = 1"}],"added_later":false}','Maren');
INSERT INTO "ledger" VALUES(9,4,'vault',9,'action','thread','do',NULL,'away 1 week','{"text":"Pip is away for 1 week, and in each round will: pass.","rolls":[],"added_later":false}','bob');
INSERT INTO "ledger" VALUES(10,5,'vault',10,'round','thread',NULL,NULL,NULL,'{"text":"Pip is away, and passes.","rolls":[],"added_later":false}','Rollkeeper');
INSERT INTO "ledger" VALUES(11,6,'vault',NULL,'round','thread',NULL,NULL,NULL,'{"text":"Reminder: alice, the round waits for Hroc, who in 24 hours will: attack Orc.","rolls":[],"added_later":false}','Rollkeeper');
CREATE TABLE members (
            board INTEGER NOT NULL REFERENCES boards,
            id TEXT NOT NULL,
            whole_at REAL NOT NULL,
            warned INTEGER NOT NULL,
            PRIMARY KEY (board, id)
        ) WITHOUT ROWID;
INSERT INTO "members" VALUES(1,'3',1.80000007399999976158e+09,0);
INSERT INTO "members" VALUES(1,'4',1.80000018989999961853e+09,0);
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
            error TEXT, clock_offset REAL,
            CHECK ((thread IS NULL) != (member IS NULL))
        );
INSERT INTO "outbox" VALUES(1,1,1,NULL,1,0,'48a8702fbd','{"heading": "", "blocks": ["[b]Hello! I am Rollkeeper, a dice bot.[/b] I roll in this thread for Maren, by the freeform rules.\nPut [​roll]1d6+1d3[​/roll] in a post and I will answer it. [​help][​/help] lists all I can do.\nAnyone can check my dice against this line:\n[size=85][color=#808080]‹new chain b856cf8515d6c184f5eead601b15745e›[/color][/size]"], "proof": null}','sent',0,1.80000006319999980927e+09,1,2,0,0.0,NULL,0.0);
INSERT INTO "outbox" VALUES(2,1,1,NULL,2,0,'9ce2d21328','{"heading": "[b]alice[/b], in [url=https://forum.example.org/viewtopic.php?p=3#p3]post 3[/url]:", "blocks": ["#1 [color=#808080][​sheet]Name: Hroc; Class: Barbarian; Points: ATK 4; Skil…[​/sheet][/color]", "Hroc is made.", "[b]Hroc[/b] (alice, not yet accepted by a GM)\n[b]Class:[/b] Barbarian\n[b]Progress:[/b] Level 1, XP 0, Gold 3\n[b]Stats:[/b] HP 11/11, ATK 5, RNG 0, POW -1, DEF 6, AURA 4\n[b]Skills:[/b] Alchemy 2, Alertness 3, Intimidate 3, Sense motive 2, Stealth -2\n[b]Abilities:[/b] Regain vitality (1 of 1 left), Die hard, Skilled\n[b]Class group:[/b] Warrior\n[b]Main skill:[/b] Alchemy\n[b]Equipped:[/b] Two-handed sword (damage 2d3+2, ATK -1), Helmet (Intimidate +1), Leather armor (DEF +2, Stealth -2, POW -1)\n[b]Carried:[/b] Adventurer''s kit, Backpack, Dagger (damage 1d2+1), Rations ×2, Rope ×2, Torch", "Still to spend or choose: Skill points 3.", "#2 [color=#808080][​do]when absent: attack Orc[​/do][/color]", "When absent, Hroc will: attack Orc. This counts only once a GM sets a deadline.", "[color=#808080][​roll]4d6[​/roll][/color]\n#3 ‹4d6 (3, 6, 3, 4) = [b]16[/b]›"], "proof": "‹proof: post 3, throw 1, chain b856cf, link 1 1eced87075e698e78878b648c77c57da›"}','sent',0,1.8000001252999997139e+09,5,6,0,0.0,NULL,0.0);
INSERT INTO "outbox" VALUES(3,1,1,NULL,3,0,'ea6278d2eb','{"heading": "[b]bob[/b], in [url=https://forum.example.org/viewtopic.php?p=4#p4]post 4[/url]:", "blocks": ["#4 [color=#808080][​sheet]Name: Pip; Class: Barbarian; Points: ATK 4; Skill…[​/sheet][/color]", "Pip is made.", "[b]Pip[/b] (bob, not yet accepted by a GM)\n[b]Class:[/b] Barbarian\n[b]Progress:[/b] Level 1, XP 0, Gold 3\n[b]Stats:[/b] HP 11/11, ATK 5, RNG 0, POW -1, DEF 6, AURA 4\n[b]Skills:[/b] Alchemy 2, Alertness 3, Intimidate 3, Sense motive 2, Stealth -2\n[b]Abilities:[/b] Regain vitality (1 of 1 left), Die hard, Skilled\n[b]Class group:[/b] Warrior\n[b]Main skill:[/b] Alchemy\n[b]Equipped:[/b] Two-handed sword (damage 2d3+2, ATK -1), Helmet (Intimidate +1), Leather armor (DEF +2, Stealth -2, POW -1)\n[b]Carried:[/b] Adventurer''s kit, Backpack, Dagger (damage 1d2+1), Rations ×2, Rope ×2, Torch", "Still to spend or choose: Skill points 3."], "proof": "‹proof: post 4, chain b856cf, link 2 8c9177a73437eacffe8770c31f5bc243›"}','sent',0,1.8000001252999997139e+09,5,6,0,0.0,NULL,0.0);
INSERT INTO "outbox" VALUES(4,1,1,NULL,4,0,'d0c0ad7a53','{"heading": "[b]Maren[/b], in [url=https://forum.example.org/viewtopic.php?p=5#p5]post 5[/url]:", "blocks": ["#5 [color=#808080][​gm]accept all[​/gm][/color]", "Hroc is accepted.", "Pip is accepted.", "#6 [color=#808080][​gm]spawn Orc: HP 90, DEF 2[​/gm][/color]", "Orc: HP 90/90, DEF 2.", "#7 [color=#808080][​gm]deadline 2 days[​/gm][/color]", "In a fight, each of you now has 2 days to act, with a reminder halfway. After that I play your “when absent” order, or else you pass.", "#8 [color=#808080][​gm]fight[​/gm][/color]", "A fight begins.", "[b]Hroc: initiative[/b] ‹1d6 (6) = [b]6[/b]›", "[b]Pip: initiative[/b] ‹1d6 (3) = [b]3[/b]›", "[b]Orc: initiative[/b] ‹1d6 (1) = [b]1[/b]›", "[b]Round 1[/b]: [b]Hroc[/b] HP 11/11 · [b]Pip[/b] HP 11/11 · [b]Orc[/b] HP 90/90\nYet to act: Hroc, Pip, Orc"], "proof": "‹proof: post 5, throws 1-3, chain b856cf, link 3 933be5cb2cabe0e42136c093f91d0f9a›"}','sent',0,1.8000001252999997139e+09,5,6,0,0.0,NULL,0.0);
INSERT INTO "outbox" VALUES(5,1,1,NULL,5,0,'608dd1ed36','{"heading": "[b]bob[/b], in [url=https://forum.example.org/viewtopic.php?p=7#p7]post 7[/url]:", "blocks": ["#9 [color=#808080][​do]away 1 week[​/do][/color]", "Pip is away for 1 week, and in each round will: pass.", "[b]Round 1[/b]: [b]Hroc[/b] HP 11/11 · [b]Pip[/b] HP 11/11 · [b]Orc[/b] HP 90/90\nYet to act: Hroc, Pip, Orc"], "proof": "‹proof: post 7, chain b856cf, link 4 b88eac4e74eb7f0a6e32aa86704bbc51›"}','sent',0,1.8000002472999997139e+09,7,8,0,0.0,NULL,0.0);
INSERT INTO "outbox" VALUES(6,1,1,NULL,6,0,'f7604c244a','{"heading": "[b]Rollkeeper[/b], from the deadline:", "blocks": ["#10 Pip is away, and passes.", "[b]Round 1[/b]: [b]Hroc[/b] HP 11/11 · [b]Pip[/b] HP 11/11 · [b]Orc[/b] HP 90/90\nYet to act: Hroc, Orc"], "proof": "‹proof: order, chain b856cf, link 5 157a3a48ad3cc326587181c88d82fc9c›"}','sent',0,1.8000002472999997139e+09,7,8,0,0.0,NULL,0.0);
INSERT INTO "outbox" VALUES(7,1,1,NULL,7,0,'874eda093f','{"heading": "[b]Rollkeeper[/b], from the deadline:", "blocks": ["Reminder: alice, the round waits for Hroc, who in 24 hours will: attack Orc."], "proof": "‹proof: order, chain b856cf, link 6 b1153b160d4cab6810ac9b14c92fef77›"}','sent',0,1.80008676939999961853e+09,8,9,0,0.0,NULL,0.0);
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
INSERT INTO "posts" VALUES(1,2,1,'dicebot','5',X'561DB3F6117859E5',NULL,0);
INSERT INTO "posts" VALUES(1,3,1,'alice','3',X'EB44AC4BD7A0F6E8','{"reading":[{"tag":"sheet","label":null,"text":"Name: Hroc\nClass: Barbarian\nPoints: ATK 4\nSkills: Alchemy 1, Alertness 3, Intimidate 2, Sense motive 2\nMain skill: Alchemy\nAbilities: Skilled, Die hard\nGear: Two-handed sword, Dagger, Helmet, Leather armor, Adventurer''s kit, Backpack, 2 Rations, Torch, 2 Rope","closed":true},{"tag":"do","label":null,"text":"when absent: attack Orc","closed":true},{"tag":"roll","label":null,"text":"4d6","closed":true}],"standing":[{"command":{"tag":"do","label":null,"text":"when absent: attack Orc","closed":true},"numbers":[2]},{"command":{"tag":"roll","label":null,"text":"4d6","closed":true},"numbers":[3]}],"spent":[{"tag":"sheet","label":null,"text":"Name: Hroc\nClass: Barbarian\nPoints: ATK 4\nSkills: Alchemy 1, Alertness 3, Intimidate 2, Sense motive 2\nMain skill: Alchemy\nAbilities: Skilled, Die hard\nGear: Two-handed sword, Dagger, Helmet, Leather armor, Adventurer''s kit, Backpack, 2 Rations, Torch, 2 Rope","closed":true}],"noticed":[],"renamed":{},"blocking":[],"forbidden":[]}',0);
INSERT INTO "posts" VALUES(1,4,1,'bob','4',X'9E5ECA0AECD9160D','{"reading":[{"tag":"sheet","label":null,"text":"Name: Pip\nClass: Barbarian\nPoints: ATK 4\nSkills: Alchemy 1, Alertness 3, Intimidate 2, Sense motive 2\nMain skill: Alchemy\nAbilities: Skilled, Die hard\nGear: Two-handed sword, Dagger, Helmet, Leather armor, Adventurer''s kit, Backpack, 2 Rations, Torch, 2 Rope","closed":true}],"standing":[],"spent":[{"tag":"sheet","label":null,"text":"Name: Pip\nClass: Barbarian\nPoints: ATK 4\nSkills: Alchemy 1, Alertness 3, Intimidate 2, Sense motive 2\nMain skill: Alchemy\nAbilities: Skilled, Die hard\nGear: Two-handed sword, Dagger, Helmet, Leather armor, Adventurer''s kit, Backpack, 2 Rations, Torch, 2 Rope","closed":true}],"noticed":[],"renamed":{},"blocking":[],"forbidden":[]}',0);
INSERT INTO "posts" VALUES(1,5,1,'Maren','2',X'D2C97F7A059DB191','{"reading":[{"tag":"gm","label":null,"text":"accept all","closed":true},{"tag":"gm","label":null,"text":"spawn Orc: HP 90, DEF 2","closed":true},{"tag":"gm","label":null,"text":"deadline 2 days","closed":true},{"tag":"gm","label":null,"text":"fight","closed":true}],"standing":[{"command":{"tag":"gm","label":null,"text":"accept all","closed":true},"numbers":[5]},{"command":{"tag":"gm","label":null,"text":"spawn Orc: HP 90, DEF 2","closed":true},"numbers":[6]},{"command":{"tag":"gm","label":null,"text":"deadline 2 days","closed":true},"numbers":[7]},{"command":{"tag":"gm","label":null,"text":"fight","closed":true},"numbers":[8]}],"spent":[],"noticed":[],"renamed":{},"blocking":[],"forbidden":[]}',0);
INSERT INTO "posts" VALUES(1,6,1,'dicebot','5',X'DD7C92FEBE311C8C',NULL,0);
INSERT INTO "posts" VALUES(1,7,1,'bob','4',X'8FEA60FB41BC4B82','{"reading":[{"tag":"do","label":null,"text":"away 1 week","closed":true}],"standing":[{"command":{"tag":"do","label":null,"text":"away 1 week","closed":true},"numbers":[9]}],"spent":[],"noticed":[],"renamed":{},"blocking":[],"forbidden":[]}',0);
INSERT INTO "posts" VALUES(1,8,1,'dicebot','5',X'EA12EDAE82AEB386',NULL,0);
INSERT INTO "posts" VALUES(1,9,1,'dicebot','5',X'C08EB3B826F7B951',NULL,0);
CREATE TABLE sections (
            board INTEGER NOT NULL REFERENCES boards,
            id INTEGER NOT NULL,
            newest_post INTEGER NOT NULL,
            PRIMARY KEY (board, id)
        ) WITHOUT ROWID;
INSERT INTO "sections" VALUES(1,2,9);
CREATE TABLE state (
            game TEXT NOT NULL,
            entity TEXT NOT NULL,
            key TEXT NOT NULL,
            value TEXT NOT NULL,
            PRIMARY KEY (game, entity, key)
        ) WITHOUT ROWID;
INSERT INTO "state" VALUES('vault','bestiary','Orc','"[\"HP 90, DEF 2\", true]"');
INSERT INTO "state" VALUES('vault','character:1','accepted','1');
INSERT INTO "state" VALUES('vault','character:1','drawn:Helmet','2');
INSERT INTO "state" VALUES('vault','character:1','drawn:Leather armor','3');
INSERT INTO "state" VALUES('vault','character:1','drawn:Two-handed sword','1');
INSERT INTO "state" VALUES('vault','character:1','equipped:Helmet','1');
INSERT INTO "state" VALUES('vault','character:1','equipped:Leather armor','1');
INSERT INTO "state" VALUES('vault','character:1','equipped:Two-handed sword','1');
INSERT INTO "state" VALUES('vault','character:1','fighting','1');
INSERT INTO "state" VALUES('vault','character:1','items:Adventurer''s kit','1');
INSERT INTO "state" VALUES('vault','character:1','items:Backpack','1');
INSERT INTO "state" VALUES('vault','character:1','items:Dagger','1');
INSERT INTO "state" VALUES('vault','character:1','items:Helmet','1');
INSERT INTO "state" VALUES('vault','character:1','items:Leather armor','1');
INSERT INTO "state" VALUES('vault','character:1','items:Rations','2');
INSERT INTO "state" VALUES('vault','character:1','items:Rope','2');
INSERT INTO "state" VALUES('vault','character:1','items:Torch','1');
INSERT INTO "state" VALUES('vault','character:1','items:Two-handed sword','1');
INSERT INTO "state" VALUES('vault','character:1','name','"Hroc"');
INSERT INTO "state" VALUES('vault','character:1','numbers:Gold','3');
INSERT INTO "state" VALUES('vault','character:1','numbers:Potions today','0');
INSERT INTO "state" VALUES('vault','character:1','numbers:XP','0');
INSERT INTO "state" VALUES('vault','character:1','orders:absent','"attack Orc"');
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
INSERT INTO "state" VALUES('vault','character:4','accepted','1');
INSERT INTO "state" VALUES('vault','character:4','drawn:Helmet','2');
INSERT INTO "state" VALUES('vault','character:4','drawn:Leather armor','3');
INSERT INTO "state" VALUES('vault','character:4','drawn:Two-handed sword','1');
INSERT INTO "state" VALUES('vault','character:4','equipped:Helmet','1');
INSERT INTO "state" VALUES('vault','character:4','equipped:Leather armor','1');
INSERT INTO "state" VALUES('vault','character:4','equipped:Two-handed sword','1');
INSERT INTO "state" VALUES('vault','character:4','fighting','1');
INSERT INTO "state" VALUES('vault','character:4','items:Adventurer''s kit','1');
INSERT INTO "state" VALUES('vault','character:4','items:Backpack','1');
INSERT INTO "state" VALUES('vault','character:4','items:Dagger','1');
INSERT INTO "state" VALUES('vault','character:4','items:Helmet','1');
INSERT INTO "state" VALUES('vault','character:4','items:Leather armor','1');
INSERT INTO "state" VALUES('vault','character:4','items:Rations','2');
INSERT INTO "state" VALUES('vault','character:4','items:Rope','2');
INSERT INTO "state" VALUES('vault','character:4','items:Torch','1');
INSERT INTO "state" VALUES('vault','character:4','items:Two-handed sword','1');
INSERT INTO "state" VALUES('vault','character:4','name','"Pip"');
INSERT INTO "state" VALUES('vault','character:4','numbers:Gold','3');
INSERT INTO "state" VALUES('vault','character:4','numbers:Potions today','0');
INSERT INTO "state" VALUES('vault','character:4','numbers:XP','0');
INSERT INTO "state" VALUES('vault','character:4','owner','"4"');
INSERT INTO "state" VALUES('vault','character:4','picks:Barbarian','1');
INSERT INTO "state" VALUES('vault','character:4','picks:Die hard','1');
INSERT INTO "state" VALUES('vault','character:4','picks:Main skill: Alchemy','1');
INSERT INTO "state" VALUES('vault','character:4','picks:Skilled','1');
INSERT INTO "state" VALUES('vault','character:4','placed:ATK','4');
INSERT INTO "state" VALUES('vault','character:4','placed:Alchemy','1');
INSERT INTO "state" VALUES('vault','character:4','placed:Alertness','3');
INSERT INTO "state" VALUES('vault','character:4','placed:Intimidate','2');
INSERT INTO "state" VALUES('vault','character:4','placed:Sense motive','2');
INSERT INTO "state" VALUES('vault','character:4','player','"bob"');
INSERT INTO "state" VALUES('vault','character:4','post','4');
INSERT INTO "state" VALUES('vault','character:4','since:Barbarian','1');
INSERT INTO "state" VALUES('vault','character:4','since:Die hard','1');
INSERT INTO "state" VALUES('vault','character:4','since:Main skill: Alchemy','1');
INSERT INTO "state" VALUES('vault','character:4','since:Skilled','1');
INSERT INTO "state" VALUES('vault','character:4','used:Class','1');
INSERT INTO "state" VALUES('vault','character:4','used:Class ability','1');
INSERT INTO "state" VALUES('vault','character:4','used:Common ability','1');
INSERT INTO "state" VALUES('vault','character:4','used:Main skill','1');
INSERT INTO "state" VALUES('vault','character:6.0','accepted','1');
INSERT INTO "state" VALUES('vault','character:6.0','fighting','1');
INSERT INTO "state" VALUES('vault','character:6.0','finished','1');
INSERT INTO "state" VALUES('vault','character:6.0','kind','"Orc"');
INSERT INTO "state" VALUES('vault','character:6.0','name','"Orc"');
INSERT INTO "state" VALUES('vault','character:6.0','numbers:Gold','0');
INSERT INTO "state" VALUES('vault','character:6.0','numbers:Potions today','0');
INSERT INTO "state" VALUES('vault','character:6.0','numbers:XP','0');
INSERT INTO "state" VALUES('vault','character:6.0','stated:DEF','-2');
INSERT INTO "state" VALUES('vault','character:6.0','stated:HP','85');
INSERT INTO "state" VALUES('vault','character:6.0','stated:Skill points','-8');
INSERT INTO "state" VALUES('vault','character:6.0','stated:Stat points','-4');
INSERT INTO "state" VALUES('vault','character:6.0','used:Class ability','1');
INSERT INTO "state" VALUES('vault','character:6.0','used:Common ability','1');
INSERT INTO "state" VALUES('vault','character:6.0','used:Main skill','1');
INSERT INTO "state" VALUES('vault','fight','began','8');
INSERT INTO "state" VALUES('vault','fight','did:character:4','"[1, [\"passed\", \"pass\"]]"');
INSERT INTO "state" VALUES('vault','fight','in:character:1','"[6, 3]"');
INSERT INTO "state" VALUES('vault','fight','in:character:4','"[3, 4]"');
INSERT INTO "state" VALUES('vault','fight','in:character:6.0','"[1, 5]"');
INSERT INTO "state" VALUES('vault','fight','round','1');
INSERT INTO "state" VALUES('vault','game','away:character:4','"[1800605047, 7]"');
INSERT INTO "state" VALUES('vault','game','deadline','172800');
INSERT INTO "state" VALUES('vault','kind:orc','character:6.0','1');
INSERT INTO "state" VALUES('vault','member:3','character:1','1');
INSERT INTO "state" VALUES('vault','member:4','character:4','1');
INSERT INTO "state" VALUES('vault','monsters','character:6.0','1');
INSERT INTO "state" VALUES('vault','names','hroc','"character:1"');
INSERT INTO "state" VALUES('vault','names','orc','"character:6.0"');
INSERT INTO "state" VALUES('vault','names','pip','"character:4"');
INSERT INTO "state" VALUES('vault','players','character:1','1');
INSERT INTO "state" VALUES('vault','players','character:4','1');
CREATE TABLE tallies (
            game TEXT NOT NULL,
            member TEXT NOT NULL,
            secret INTEGER NOT NULL,
            sides INTEGER NOT NULL,
            face INTEGER NOT NULL,
            name TEXT NOT NULL,
            count INTEGER NOT NULL,
            PRIMARY KEY (game, member, secret, sides, face)
        ) WITHOUT ROWID;
INSERT INTO "tallies" VALUES('vault','2',0,6,1,'Maren',1);
INSERT INTO "tallies" VALUES('vault','2',0,6,3,'Maren',1);
INSERT INTO "tallies" VALUES('vault','2',0,6,6,'Maren',1);
INSERT INTO "tallies" VALUES('vault','3',0,6,3,'alice',2);
INSERT INTO "tallies" VALUES('vault','3',0,6,4,'alice',1);
INSERT INTO "tallies" VALUES('vault','3',0,6,6,'alice',1);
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
            error TEXT, caught_up_at REAL NOT NULL DEFAULT 0, restored INTEGER NOT NULL DEFAULT 0, ever_backstage INTEGER NOT NULL DEFAULT 0,
            PRIMARY KEY (board, id)
        ) WITHOUT ROWID;
INSERT INTO "threads" VALUES(1,1,1,'The Vault',2,1,9,8,9,0,'9/8',0,1.80008676939999961853e+09,1.80008676939999961853e+09,NULL,1.80008678439999961853e+09,0,0.0,NULL,1.80008676939999961853e+09,0,0);
CREATE TABLE troubles (
            board INTEGER NOT NULL REFERENCES boards,
            key TEXT NOT NULL,
            game TEXT,
            text TEXT NOT NULL,
            since REAL,
            PRIMARY KEY (board, key)
        ) WITHOUT ROWID;
CREATE TABLE unfinished (
            id INTEGER PRIMARY KEY,
            board INTEGER NOT NULL REFERENCES boards,
            game TEXT NOT NULL,
            thread INTEGER,
            turn INTEGER NOT NULL,
            letter TEXT NOT NULL
        );
CREATE TABLE waits (game TEXT PRIMARY KEY, wait TEXT NOT NULL) WITHOUT ROWID;
INSERT INTO "waits" VALUES('vault','{"round": "8/1/172800", "since": {"character:1": 1800000186.2999997}, "told": ["character:1"], "alone_in": "8/1/172800", "places": {"1": 4}}');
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
CREATE TRIGGER ledger_no_delete BEFORE DELETE ON ledger
                BEGIN SELECT RAISE(ABORT, 'the ledger is append-only'); END;
CREATE TRIGGER changes_no_update BEFORE UPDATE ON changes
                BEGIN SELECT RAISE(ABORT, 'the ledger is append-only'); END;
CREATE TRIGGER changes_no_delete BEFORE DELETE ON changes
                BEGIN SELECT RAISE(ABORT, 'the ledger is append-only'); END;
CREATE INDEX outbox_by_post ON outbox (board, post) WHERE post NOT NULL;
CREATE INDEX ledger_by_game ON ledger (game);
CREATE INDEX ledger_by_game_kind ON ledger (game, kind);
CREATE INDEX ledger_by_game_author ON ledger (game, author);
CREATE INDEX ledger_by_game_author_kind ON ledger (game, author, kind);
CREATE TRIGGER ledger_no_update BEFORE UPDATE ON ledger
        BEGIN SELECT RAISE(ABORT, 'the ledger is append-only'); END;
COMMIT;

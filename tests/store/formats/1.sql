PRAGMA application_id = 1383033964;
BEGIN TRANSACTION;
CREATE TABLE "_sqlite_migrations" (
   "id" INTEGER PRIMARY KEY,
   "migration_set" TEXT,
   "name" TEXT,
   "applied_at" TEXT
);
INSERT INTO "_sqlite_migrations" VALUES(1,'rollkeeper','m001_first_release','2027-01-04 13:32:22.569295+00:00');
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
INSERT INTO "answers" VALUES(3,1.80000012419999980927e+09,'vault',1,1,5,'alice','3',1,3);
INSERT INTO "answers" VALUES(4,1.80000012419999980927e+09,'vault',1,1,6,'alice','3',1,4);
INSERT INTO "answers" VALUES(5,1.80000018519999980927e+09,'vault',1,1,6,'alice','3',1,5);
INSERT INTO "answers" VALUES(6,1.80000018519999980927e+09,'vault',1,1,5,'alice','3',1,6);
INSERT INTO "answers" VALUES(7,1.80000024619999980927e+09,'vault',1,1,9,'alice','3',1,7);
CREATE TABLE boards (
            id INTEGER PRIMARY KEY,
            address TEXT NOT NULL UNIQUE,
            name TEXT NOT NULL,
            posted_at REAL NOT NULL DEFAULT 0,
            polled_at REAL,
            error TEXT
        );
INSERT INTO "boards" VALUES(1,'forum.example.org','tavern',1.80000018519999980927e+09,1.80000024619999980927e+09,NULL);
CREATE TABLE chains (
            id INTEGER PRIMARY KEY,
            board INTEGER NOT NULL REFERENCES boards,
            thread INTEGER NOT NULL,
            used INTEGER NOT NULL DEFAULT 0,
            waypoints BLOB NOT NULL
        );
INSERT INTO "chains" VALUES(1,1,1,7,X'477DC693589DCEA03741B04B9C500B356480960FA3DC21D951077DEA03B1914859BCFC13B0FCA8D6F00DE059BC44398F7B2C1A49BEC5600BA4AF2AF5D1DB651EC62B479EC585CE68E51DE63A1792E12AE1D17D44284E915CA7D7B8328637CD4DB0257073DE49DBBEBCA94C56D7D619F664793DE04586553E0564B3F2F100EAA37847A430E1FE4F4DBF3F574A3182D47C8AFC9052BC5156EDDC7D19202B699DA93795F955E46DF7F4C6C8CF22844E92F1E090F1EC0CC83694EA2965790ADD9236F5473E70C33D3A5DAACC82296D39E78966C491F019298194781F2A50DFD41A8DA25EB36CE3EA2DF87D828F8593739FB2186BFA63B2E313010B1C5C1AE38B04D1460527B911399435C8AA4109431F864E851FB17E26C1C07236D6CA5BE5749C56D769BBD52C441B4F2004F85FDB3FD5E503B7F1C6AAB1AD70C9B7EDA5BC3212E6C29E7C85A3860653669888ED5080B86C5631EFCDD7CCBF5C41E48265E0A422A7A9989A6923CA56205E6D03F11EE36093866FCF3F189B7E5E1A37E7879B6AE439192DFBBBD8759B528EE70CB0796F55718248784569355EA6398A53F81F72B1B925B75159F4DA14E805C917A866758F7BC7B3323E3D50D2720BE47D081FD80FB2D57EF0E1B860E10884AAA0020F9C4BC179E7B9A49DF565489765838ADE761489B6E30E45399BFA685C6C33E4CB3DD76A5435D6DCE40F6418DF2A4BD0CA2AA0A1F812D9A621DBAA479EEA1C4DBC04FD2C1B2F20A6DAEE08BD5F98425940E0B2E585A16E19D77DCCBBEE0818B1316ACE88EAA2B910A8D68F7AFA0804EA93FE066BDDDAE8FE3CD96B571F030A9AB8A3BA208BE78A7B83B38F3C49314BDC9199A4FEE4D7DBB1813350023B8CB9BE88204A229CB726BA54AD4EE6CFD0A1FD307835E586E05F997D9B1D9D9B8AAFC68F06BC3EABDD4265F58646771F56BF47E1C45F96B9933AFCE16F9F4BAE0E7C9A4AB56DC3C36C0AC918BEC26C8CF687C0E9180461B8489BAB0D9975C9124E3736548D8985C477A876C7B1D52CA4CC198C5B7FC84066CF3290F7B975BBFB6BF7E7E2307F9823FA07EB4F8F04F6F165AC26F36104827991F1255E84BC6DC81630471C9F03BAD148A1331B3465F25CE7BFB51608150CB42290DA8A087462149137C92B6EC85354C999CB85238DDB658F63FF06FF72106A64F9B879866588EF49040C608074145A93C113A12E23EA1625792314D61904ADFF86A4CA60B59C4EC9BA13CB500DD458475555AE87ADC9938F56FBE6797095C342AC337FD8C37B3AABDCCD24A5F04AD4105C10ADE388B7CDC8B824E18E364128DE34F0023A6E2E2852F4AC1F0A4F4843526A38F1C8521CCBA3845111E3AC6B71B1032BF881EB413E50F60E71D69ABB20B9460EC6404A36D201972CE0D0058720AEE8AE962DB97DB041F48B7CBA02FD24678819D0C93073D7A58050973EDB6E7D10DEA0DF65B4900A3A4BB8484F1BF1E85A50B059C871A9B1CA3E5A671FD31D29FDC54E53AC5CB267026BE4CB387E12E474E1108A53A5D658F3A6845EEC77C1CEEC4E4AD7A3643D62EC2B5350773B4B3792A0FDF5174BDC22CD7535DC67936558B07C5650BE0306DA5084FDE682FE74E1A514871701FA7E52C8BB084F2F8604A1F4E472AC6E46BB34BF614EE6F5B704B6606AE0E3A379B6BBA6E66E99F4DF68AA0FEA9327E30C5A55AD5A4C1E7A29F8168E7419116773B41ADC05E121080834D205E6FE4F764276B1FFC166C5D126F632B67423117C065C8FB18A67C32AD8BD167F1D759AF55658BCCA7466B066AE0B4B44780D7AC486D0F5F33A5ADD0CC1F0965DB87D6F5840064A38ADB1898A4B5996CC3F69E391350A6CA81FDC9A8272C48BC9B46C2AB5FD8F1EE16B439FEDA1FC7614B3498A5E64935443BD084A9ED92518FF1FE531E7F784B0F1604052A0C41862EE9A14ED87D333B9025222EA3686A71DB1416A43FE78A845CF3E864F2080E1C92F95E630E41FB4FB4463DB3A49E0476082C97599E0679C4E7D408B89A55B98CF57E9A4FD39FE1181677BA300386C16ABF98A1B36AD2D7107E1B1A4637D071CF58A816BFD32D909C13C70BA3B4CAE9AF7CD52B7C6F25C46000D54B51F271FF0561D394625FD025B85AECA58994B8937801BC8C1C60D8912712E14CEE83C1880D1AFF8CE7ED7938AFE49F00D7773E06F0E0245595FCFDA2F9D02846DA2AC0F4FB8C053BBEA6C11D78B2F0B31771D837DD16DFC90D847B4F5B24C27EB46F257745D27081BE6B4A38F0879A05CB594BEF5DD62C924416C5B4AF770961E92AD27D8');
CREATE TABLE changes (
            id INTEGER PRIMARY KEY,
            line INTEGER NOT NULL REFERENCES ledger,
            entity TEXT NOT NULL,
            key TEXT NOT NULL,
            old TEXT NOT NULL,
            new TEXT NOT NULL
        );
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
INSERT INTO "ledger" VALUES(1,1,'vault',1,'roll','thread','roll','Axe','1d6+1d3 vs 5','{"label":null,"total":3,"dice":[{"sides":6,"face":1},{"sides":3,"face":2}],"outcome":"failure","marks":[],"parts":[],"text":"1d6 (1) + 1d3 (2) = 3 vs 5: failure","added_later":false}');
INSERT INTO "ledger" VALUES(2,1,'vault',NULL,'refusal','thread','roll',NULL,'oops','{"text":"I know no value called “oops”. For a label, put only a space or # before it (at “▸oops”)."}');
INSERT INTO "ledger" VALUES(3,2,'vault',2,'roll','thread','roll',NULL,'4d6kh3, 9d2ro1!, 3d6!!k1, 4d3!p, 6d10>=8f1, 4dF, 7/2+d%, 3d6min3cs6cf<4, {1d8, (1d4)d6}kl1, 1/(1d1-1), 1d20 vs 1d20','{"label":null,"total":14,"dice":[{"sides":6,"face":2},{"sides":6,"face":6},{"sides":6,"face":6},{"sides":6,"face":2}],"outcome":null,"marks":[],"parts":[],"text":"4d6kh3 (2, 6, 6, ~2~) = 14","added_later":false}');
INSERT INTO "ledger" VALUES(4,2,'vault',3,'roll','thread','roll',NULL,'4d6kh3, 9d2ro1!, 3d6!!k1, 4d3!p, 6d10>=8f1, 4dF, 7/2+d%, 3d6min3cs6cf<4, {1d8, (1d4)d6}kl1, 1/(1d1-1), 1d20 vs 1d20','{"label":null,"total":39,"dice":[{"sides":2,"face":2},{"sides":2,"face":2},{"sides":2,"face":1},{"sides":2,"face":1},{"sides":2,"face":2},{"sides":2,"face":1},{"sides":2,"face":1},{"sides":2,"face":2},{"sides":2,"face":1},{"sides":2,"face":2},{"sides":2,"face":1},{"sides":2,"face":2},{"sides":2,"face":1},{"sides":2,"face":2},{"sides":2,"face":1},{"sides":2,"face":2},{"sides":2,"face":2},{"sides":2,"face":1},{"sides":2,"face":1},{"sides":2,"face":2},{"sides":2,"face":2},{"sides":2,"face":1},{"sides":2,"face":2},{"sides":2,"face":2},{"sides":2,"face":1},{"sides":2,"face":1},{"sides":2,"face":2},{"sides":2,"face":2},{"sides":2,"face":1}],"outcome":null,"marks":[],"parts":[],"text":"9d2ro1! (2!, 1, 2!, 2!, 2!, 1, 1→2!, 1, 1→1, 2!, 2!, 2!, 1, 1→2!, 2!, 2!, 1, 1→1, 2!, 1, 1→2!, 2!, 2!, 1) = 39","added_later":false}');
INSERT INTO "ledger" VALUES(5,2,'vault',4,'roll','thread','roll',NULL,'4d6kh3, 9d2ro1!, 3d6!!k1, 4d3!p, 6d10>=8f1, 4dF, 7/2+d%, 3d6min3cs6cf<4, {1d8, (1d4)d6}kl1, 1/(1d1-1), 1d20 vs 1d20','{"label":null,"total":3,"dice":[{"sides":6,"face":3},{"sides":6,"face":1},{"sides":6,"face":1}],"outcome":null,"marks":[],"parts":[],"text":"3d6!!kh1 (3, ~1~, ~1~) = 3","added_later":false}');
INSERT INTO "ledger" VALUES(6,2,'vault',5,'roll','thread','roll',NULL,'4d6kh3, 9d2ro1!, 3d6!!k1, 4d3!p, 6d10>=8f1, 4dF, 7/2+d%, 3d6min3cs6cf<4, {1d8, (1d4)d6}kl1, 1/(1d1-1), 1d20 vs 1d20','{"label":null,"total":10,"dice":[{"sides":3,"face":2},{"sides":3,"face":3},{"sides":3,"face":2},{"sides":3,"face":2},{"sides":3,"face":2}],"outcome":null,"marks":[],"parts":[],"text":"4d3!p (2, 3!, 2-1, 2, 2) = 10","added_later":false}');
INSERT INTO "ledger" VALUES(7,2,'vault',6,'roll','thread','roll',NULL,'4d6kh3, 9d2ro1!, 3d6!!k1, 4d3!p, 6d10>=8f1, 4dF, 7/2+d%, 3d6min3cs6cf<4, {1d8, (1d4)d6}kl1, 1/(1d1-1), 1d20 vs 1d20','{"label":null,"total":2,"dice":[{"sides":10,"face":2},{"sides":10,"face":8},{"sides":10,"face":9},{"sides":10,"face":5},{"sides":10,"face":3},{"sides":10,"face":2}],"outcome":null,"marks":[],"parts":[],"text":"6d10>=8f1 (2, 8✓, 9✓, 5, 3, 2) = 2","added_later":false}');
INSERT INTO "ledger" VALUES(8,2,'vault',7,'roll','thread','roll',NULL,'4d6kh3, 9d2ro1!, 3d6!!k1, 4d3!p, 6d10>=8f1, 4dF, 7/2+d%, 3d6min3cs6cf<4, {1d8, (1d4)d6}kl1, 1/(1d1-1), 1d20 vs 1d20','{"label":null,"total":0,"dice":[{"sides":3,"face":-1},{"sides":3,"face":0},{"sides":3,"face":1},{"sides":3,"face":0}],"outcome":null,"marks":[],"parts":[],"text":"4dF (-1, 0, 1, 0) = 0","added_later":false}');
INSERT INTO "ledger" VALUES(9,2,'vault',8,'roll','thread','roll',NULL,'4d6kh3, 9d2ro1!, 3d6!!k1, 4d3!p, 6d10>=8f1, 4dF, 7/2+d%, 3d6min3cs6cf<4, {1d8, (1d4)d6}kl1, 1/(1d1-1), 1d20 vs 1d20','{"label":null,"total":7,"dice":[{"sides":100,"face":4}],"outcome":null,"marks":[],"parts":[],"text":"7 / 2 + 1d100 (4) = 7 (7.5 rounded down)","added_later":false}');
INSERT INTO "ledger" VALUES(10,2,'vault',9,'roll','thread','roll',NULL,'4d6kh3, 9d2ro1!, 3d6!!k1, 4d3!p, 6d10>=8f1, 4dF, 7/2+d%, 3d6min3cs6cf<4, {1d8, (1d4)d6}kl1, 1/(1d1-1), 1d20 vs 1d20','{"label":null,"total":10,"dice":[{"sides":6,"face":4},{"sides":6,"face":2},{"sides":6,"face":2}],"outcome":null,"marks":["FUMBLE"],"parts":[],"text":"3d6min3cs6cf<4 (4, 2 as 3 fumble, 2 as 3 fumble) = 10","added_later":false}');
INSERT INTO "ledger" VALUES(11,2,'vault',10,'roll','thread','roll',NULL,'4d6kh3, 9d2ro1!, 3d6!!k1, 4d3!p, 6d10>=8f1, 4dF, 7/2+d%, 3d6min3cs6cf<4, {1d8, (1d4)d6}kl1, 1/(1d1-1), 1d20 vs 1d20','{"label":null,"total":4,"dice":[{"sides":8,"face":4},{"sides":4,"face":1},{"sides":6,"face":6}],"outcome":null,"marks":[],"parts":[],"text":"{1d8 (4), (1d4 (1))d6 (6)}kl1 (4, ~6~) = 4","added_later":false}');
INSERT INTO "ledger" VALUES(12,2,'vault',11,'roll','thread','roll',NULL,'4d6kh3, 9d2ro1!, 3d6!!k1, 4d3!p, 6d10>=8f1, 4dF, 7/2+d%, 3d6min3cs6cf<4, {1d8, (1d4)d6}kl1, 1/(1d1-1), 1d20 vs 1d20','{"label":null,"total":null,"dice":[{"sides":1,"face":1}],"outcome":null,"marks":[],"parts":[],"text":"1 / (1d1 (1) - 1) = no result: The dice made this a division by zero","added_later":false}');
INSERT INTO "ledger" VALUES(13,2,'vault',12,'roll','thread','roll',NULL,'4d6kh3, 9d2ro1!, 3d6!!k1, 4d3!p, 6d10>=8f1, 4dF, 7/2+d%, 3d6min3cs6cf<4, {1d8, (1d4)d6}kl1, 1/(1d1-1), 1d20 vs 1d20','{"label":null,"total":4,"dice":[{"sides":20,"face":4},{"sides":20,"face":18}],"outcome":"failure","marks":[],"parts":[],"text":"1d20 (4) = 4 vs 1d20 (18) = 18: failure","added_later":false}');
INSERT INTO "ledger" VALUES(14,3,'vault',13,'roll','thread','roll',NULL,'1d20','{"label":null,"total":2,"dice":[{"sides":20,"face":2}],"outcome":null,"marks":[],"parts":[],"text":"1d20 (2) = 2","added_later":false}');
INSERT INTO "ledger" VALUES(15,4,'vault',14,'roll','thread','roll',NULL,'1d12','{"label":null,"total":11,"dice":[{"sides":12,"face":11}],"outcome":null,"marks":[],"parts":[],"text":"1d12 (11) = 11","added_later":false}');
INSERT INTO "ledger" VALUES(16,5,'vault',NULL,'deletion','thread',NULL,NULL,NULL,'{"audience":"thread","old":[{"command":{"tag":"roll","label":null,"text":"1d12","closed":true},"numbers":[14]}],"text":"the post of #14 is gone"}');
INSERT INTO "ledger" VALUES(17,6,'vault',NULL,'edit','thread',NULL,NULL,NULL,'{"audience":"thread","old":[{"command":{"tag":"roll","label":null,"text":"1d20","closed":true},"numbers":[13]}],"new":[{"tag":"roll","label":null,"text":"1d100","closed":true}],"reordered":false,"text":"#13 edited to: 1d100"}');
INSERT INTO "ledger" VALUES(18,7,'vault',15,'roll','thread','roll','Waiting','1d8','{"label":null,"total":4,"dice":[{"sides":8,"face":4}],"outcome":null,"marks":[],"parts":[],"text":"1d8 (4) = 4","added_later":false}');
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
INSERT INTO "outbox" VALUES(1,1,1,NULL,1,0,'b44cedf2b1','{"heading": "", "blocks": ["[b]Hello! I am Rollkeeper, a dice bot.[/b] I roll in this thread for Maren, by the freeform rules.\nPut [​roll]1d6+1d3[​/roll] in a post and I will answer it. [​help][​/help] lists all I can do.\nAnyone can check my dice against this line:\n[size=85][color=#808080]‹new chain 477dc693589dcea03741b04b9c500b35›[/color][/size]"], "proof": null}','sent',0,1.80000006319999980927e+09,1,2,0,0.0,NULL);
INSERT INTO "outbox" VALUES(2,1,1,NULL,2,0,'ecff2e8012','{"heading": "[b]alice[/b], in [url=http://forum.example.org/viewtopic.php?p=3#p3]post 3[/url]:", "blocks": ["[color=#808080][​roll=Axe]1d6+1d3 vs 5[​/roll][/color]\n#1 [b]Axe[/b] ‹1d6 (1) + 1d3 (2) = [b]3[/b]› vs 5: [color=#c0392b][b]failure[/b][/color]", "[color=#808080][​roll]oops[​/roll][/color] [b]Refused:[/b] I know no value called “oops”. For a label, put only a space or # before it (at “▸oops”). Example: [​roll]1d20+5 # to hit[​/roll]"], "proof": "‹proof: post 3, throw 1, chain 477dc6, link 1 c92d2ddca2c6f61bcc8e36aac9321e4a›"}','sent',0,1.80000012419999980927e+09,6,7,0,0.0,NULL);
INSERT INTO "outbox" VALUES(3,1,1,NULL,3,0,'030adbe50b','{"heading": "[b]bob[/b], in [url=http://forum.example.org/viewtopic.php?p=4#p4]post 4[/url]:", "blocks": ["[color=#808080][​roll]4d6kh3, 9d2ro1!, 3d6!!k1, 4d3!p, 6d10>=8f1, 4dF, 7/2+d%, 3d6min3cs6cf<4, {1d8, (1d4)d6}kl1, 1/(1d1-1), 1d20 vs 1d20[​/roll][/color]\n#2 ‹4d6kh3 (2, 6, 6, ~2~) = [b]14[/b]›", "#3 ‹9d2ro1! (2!, 1, 2!, 2!, 2!, 1, 1→2!, 1, 1→1, 2!, 2!, 2!, 1, 1→2!, 2!, 2!, 1, 1→1, 2!, 1, 1→2!, 2!, 2!, 1) = [b]39[/b]›", "#4 ‹3d6!!kh1 (3, ~1~, ~1~) = [b]3[/b]›", "#5 ‹4d3!p (2, 3!, 2-1, 2, 2) = [b]10[/b]›", "#6 ‹6d10>=8f1 (2, 8✓, 9✓, 5, 3, 2) = [b]2[/b]›", "#7 ‹4dF (-1, 0, 1, 0) = [b]0[/b]›", "#8 ‹7 / 2 + 1d100 (4) = [b]7[/b] (7.5 rounded down)›", "#9 ‹3d6min3cs6cf<4 (4, 2 as 3 fumble, 2 as 3 fumble) = [b]10[/b]› [b]FUMBLE[/b]", "#10 ‹{1d8 (4), (1d4 (1))d6 (6)}kl1 (4, ~6~) = [b]4[/b]›", "#11 ‹1 / (1d1 (1) - 1) = [b]no result[/b]› The dice made this a division by zero; it counts as rolled.", "#12 ‹1d20 (4) = [b]4[/b]› vs ‹1d20 (18) = [b]18[/b]›: [color=#c0392b][b]failure[/b][/color]\n[size=85][i]“!p” takes 1 off each extra die. This counts the dice that show >=8; “vs” tests a total. “cs” marks criticals; it does not count successes. “<” is strict: the number itself does not count.[/i][/size]"], "proof": "‹proof: post 4, throws 1-12, chain 477dc6, link 2 3e915eabb3d5ff0cd73a9225f0f0b960›"}','sent',0,1.80000012419999980927e+09,6,7,0,0.0,NULL);
INSERT INTO "outbox" VALUES(4,1,1,NULL,4,0,'3f19dd2bdf','{"heading": "[b]alice[/b], in [url=http://forum.example.org/viewtopic.php?p=5#p5]post 5[/url]:", "blocks": ["[color=#808080][​roll]1d20[​/roll][/color]\n#13 ‹1d20 (2) = [b]2[/b]›"], "proof": "‹proof: post 5, throw 1, chain 477dc6, link 3 e88a27b45ff20c440033bf0ee23479f6›"}','sent',0,1.80000012419999980927e+09,6,7,0,0.0,NULL);
INSERT INTO "outbox" VALUES(5,1,1,NULL,5,0,'6bf4027b16','{"heading": "[b]alice[/b], in [url=http://forum.example.org/viewtopic.php?p=6#p6]post 6[/url]:", "blocks": ["[color=#808080][​roll]1d12[​/roll][/color]\n#14 ‹1d12 (11) = [b]11[/b]›"], "proof": "‹proof: post 6, throw 1, chain 477dc6, link 4 11cc474f0a4434e74d0df75619966989›"}','sent',0,1.80000012419999980927e+09,6,7,0,0.0,NULL);
INSERT INTO "outbox" VALUES(6,1,1,NULL,6,0,'c0a99bb394','{"heading": "[b]alice[/b], in post 6:", "blocks": ["[b]This post was deleted or hidden after rolling.[/b] Its results stand.\nWas: [​roll]1d12[​/roll] (#14)"], "proof": "‹proof: post 6, chain 477dc6, link 5 c6aef02c4378744f98e0a8167cd6e4ff›"}','sent',0,1.80000018519999980927e+09,7,8,0,0.0,NULL);
INSERT INTO "outbox" VALUES(7,1,1,NULL,7,0,'d8d543bdd7','{"heading": "[b]alice[/b], in [url=http://forum.example.org/viewtopic.php?p=5#p5]post 5[/url]:", "blocks": ["[b]Edited after rolling.[/b] The first result stands, and the change brings no new dice.\nWas: [​roll]1d20[​/roll] (#13)\nNow: [​roll]1d100[​/roll]"], "proof": "‹proof: post 5, chain 477dc6, link 6 d4fb6bc7c57711af6659414037b6721f›"}','sent',0,1.80000018519999980927e+09,7,8,0,0.0,NULL);
INSERT INTO "outbox" VALUES(8,1,1,NULL,8,0,'b3461b93ba','{"heading": "[b]alice[/b], in [url=http://forum.example.org/viewtopic.php?p=9#p9]post 9[/url]:", "blocks": ["[color=#808080][​roll=Waiting]1d8[​/roll][/color]\n#15 [b]Waiting[/b] ‹1d8 (4) = [b]4[/b]›"], "proof": "‹proof: post 9, throw 1, chain 477dc6, link 7 8738b5ca783cacc1810de96fe52fc19a›"}','waiting',0,1.80000024619999980927e+09,9,NULL,1,1.80000027619999980927e+09,'The thread is locked: “This topic is locked.”');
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
INSERT INTO "posts" VALUES(1,2,1,'dicebot','5',X'8EE5A786A5D2871E',NULL,0);
INSERT INTO "posts" VALUES(1,3,1,'alice','3',X'5F3D0A80FFDB539F','{"reading":[{"tag":"roll","label":"Axe","text":"1d6+1d3 vs 5","closed":true},{"tag":"roll","label":null,"text":"oops","closed":true}],"standing":[{"command":{"tag":"roll","label":"Axe","text":"1d6+1d3 vs 5","closed":true},"numbers":[1]}],"spent":[{"tag":"roll","label":null,"text":"oops","closed":true}],"noticed":[],"renamed":{}}',0);
INSERT INTO "posts" VALUES(1,4,1,'bob','4',X'DE593A156851397E','{"reading":[{"tag":"roll","label":null,"text":"4d6kh3, 9d2ro1!, 3d6!!k1, 4d3!p, 6d10>=8f1, 4dF, 7/2+d%, 3d6min3cs6cf<4, {1d8, (1d4)d6}kl1, 1/(1d1-1), 1d20 vs 1d20","closed":true}],"standing":[{"command":{"tag":"roll","label":null,"text":"4d6kh3, 9d2ro1!, 3d6!!k1, 4d3!p, 6d10>=8f1, 4dF, 7/2+d%, 3d6min3cs6cf<4, {1d8, (1d4)d6}kl1, 1/(1d1-1), 1d20 vs 1d20","closed":true},"numbers":[2,3,4,5,6,7,8,9,10,11,12]}],"spent":[],"noticed":[],"renamed":{}}',0);
INSERT INTO "posts" VALUES(1,5,1,'alice','3',X'EA5E6C6FE352A1A8','{"reading":[{"tag":"roll","label":null,"text":"1d100","closed":true}],"standing":[{"command":{"tag":"roll","label":null,"text":"1d20","closed":true},"numbers":[13]}],"spent":[],"noticed":["([13], [(''roll'', '''', ''1d100'')])"],"renamed":{}}',0);
INSERT INTO "posts" VALUES(1,6,1,'alice','3',X'C91172E4BF376072','{"reading":[{"tag":"roll","label":null,"text":"1d12","closed":true}],"standing":[{"command":{"tag":"roll","label":null,"text":"1d12","closed":true},"numbers":[14]}],"spent":[],"noticed":[],"renamed":{}}',1);
INSERT INTO "posts" VALUES(1,7,1,'dicebot','5',X'67906A86582B4B36',NULL,0);
INSERT INTO "posts" VALUES(1,8,1,'dicebot','5',X'3AE20333606FA758',NULL,0);
INSERT INTO "posts" VALUES(1,9,1,'alice','3',X'077746F3C615FA83','{"reading":[{"tag":"roll","label":"Waiting","text":"1d8","closed":true}],"standing":[{"command":{"tag":"roll","label":"Waiting","text":"1d8","closed":true},"numbers":[15]}],"spent":[],"noticed":[],"renamed":{}}',0);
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
INSERT INTO "threads" VALUES(1,1,1,'The Vault',2,1,9,7,8,0,'9/7',0,1.80000024619999980927e+09,1.80000024619999980927e+09,NULL,1800000062.1,0,0.0,NULL);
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

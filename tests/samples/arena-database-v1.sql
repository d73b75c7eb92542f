-- A version 1 database of the arena. The fighters' tokens are livia and marcus.
PRAGMA application_id = 1383425129;
PRAGMA user_version = 1;
BEGIN TRANSACTION;
CREATE TABLE bouts (
        id TEXT PRIMARY KEY,
        created TEXT NOT NULL DEFAULT CURRENT_TIMESTAMP,
        game TEXT NOT NULL,
        settings TEXT NOT NULL,
        first_name TEXT NOT NULL,
        second_name TEXT NOT NULL,
        seed BLOB NOT NULL,
        first_token BLOB,
        second_token BLOB,
        invite BLOB,
        absent INTEGER,
        computer INTEGER,
        level TEXT,
        caveat TEXT,
        turn_limit REAL,
        deadline REAL,
        rematch TEXT,
        computer_due INTEGER NOT NULL
    );
INSERT INTO "bouts" VALUES('aaaaaaaaaaaaaaaaaaaaaaaa','2026-12-25 10:24:30','ardor','{"parry_momentum":"0.5","block_drain":"1","evade_recovery":"2","rest_recovery":1,"standoff_holds":6,"ground":"~,12.^","targets":{"torso":{"difficulty":1,"severity":1},"shin":{"difficulty":2,"severity":1},"head":{"difficulty":3,"severity":2}},"weapons":{"dagger":1,"gladius":2,"longsword":3},"footing":{".":0,",":-1,"~":-2,"^":1},"first":{"name":"Red","ardor":10,"vitality":5,"weapon":"longsword","shield":true,"skills":{"engage":10,"strike":10,"parry":10,"block":10,"evade":10},"armor":{"torso":3,"shin":0,"head":3}},"second":{"name":"Blue","ardor":10,"vitality":5,"weapon":"longsword","shield":true,"skills":{"engage":10,"strike":10,"parry":10,"block":10,"evade":10},"armor":{"torso":3,"shin":0,"head":3}}}','Livia','Marcus',X'0405060708090A0B0C0D0E0F101112131415161718191A1B1C1D1E1F20212223',X'40EC9134B63E96D5F9F9C54A1358FC5E25449AE7C0D54F988C9FE568F1996E1C',X'BEA0E5ED49A93BBFF7B897B94104D69F3899C875D46A20FB6457081E6ECFED34',X'14A418F6445AED3E5FAE3C777513D6956DE73F12E449BA9EEF5C449CEF3C0A42',NULL,NULL,NULL,NULL,86400.0,NULL,NULL,0);
INSERT INTO "bouts" VALUES('bbbbbbbbbbbbbbbbbbbbbbbb','2026-12-25 10:24:30','gladius','{"wounds_to_win":1,"lethal":false,"start_distance":4,"round_limit":30,"moves":[-1,0,1,2],"opening_moves":[0,1,2],"attacks":{"blow":0,"stab":1,"lunge":2}}','Livia','Marcus',X'6465666768696A6B6C6D6E6F707172737475767778797A7B7C7D7E7F80818283',X'40EC9134B63E96D5F9F9C54A1358FC5E25449AE7C0D54F988C9FE568F1996E1C',X'BEA0E5ED49A93BBFF7B897B94104D69F3899C875D46A20FB6457081E6ECFED34',X'14A418F6445AED3E5FAE3C777513D6956DE73F12E449BA9EEF5C449CEF3C0A42',NULL,NULL,NULL,NULL,86400.0,86400.0,NULL,0);
CREATE TABLE clock (seconds REAL NOT NULL);
INSERT INTO "clock" VALUES(4.79364000057103112339e-04);
CREATE TABLE entries (
        bout TEXT NOT NULL,
        number INTEGER NOT NULL,
        entry TEXT NOT NULL,
        PRIMARY KEY (bout, number)
    ) WITHOUT ROWID;
INSERT INTO "entries" VALUES('aaaaaaaaaaaaaaaaaaaaaaaa',1,'{"seat": 0, "order": "engage", "say": "For the Nile, Marcus!", "nonce": "nonce-1"}');
INSERT INTO "entries" VALUES('aaaaaaaaaaaaaaaaaaaaaaaa',2,'{"seat": 1, "order": "parry", "flips": [{"seat": 0, "coins": 10, "heads": 4}, {"seat": 1, "coins": 10, "heads": 3}], "nonce": "nonce-2"}');
INSERT INTO "entries" VALUES('aaaaaaaaaaaaaaaaaaaaaaaa',3,'{"seat": 0, "order": "drive east", "nonce": "nonce-3"}');
INSERT INTO "entries" VALUES('aaaaaaaaaaaaaaaaaaaaaaaa',4,'{"seat": 0, "order": "strike shin", "nonce": "nonce-4"}');
INSERT INTO "entries" VALUES('aaaaaaaaaaaaaaaaaaaaaaaa',5,'{"seat": 1, "order": "parry", "flips": [{"seat": 0, "coins": 11, "heads": 5}, {"seat": 1, "coins": 12, "heads": 7}], "nonce": "nonce-5"}');
INSERT INTO "entries" VALUES('aaaaaaaaaaaaaaaaaaaaaaaa',6,'{"seat": 1, "order": "strike shin", "nonce": "nonce-6"}');
INSERT INTO "entries" VALUES('aaaaaaaaaaaaaaaaaaaaaaaa',7,'{"seat": 0, "order": "exposed", "flips": [{"seat": 1, "coins": 11, "heads": 4}, {"seat": 0, "coins": 2, "heads": 1}]}');
INSERT INTO "entries" VALUES('bbbbbbbbbbbbbbbbbbbbbbbb',1,'{"seat": 0, "order": "forward 2, stab, guard blow"}');
CREATE INDEX running_clocks ON bouts (deadline) WHERE deadline IS NOT NULL;
CREATE INDEX thinking_computers ON bouts (id) WHERE computer_due;
COMMIT;

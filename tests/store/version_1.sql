-- A store as version 1 wrote it. Every later version must open it whole. Never edit this.
BEGIN TRANSACTION;
CREATE TABLE loop_board (id INTEGER PRIMARY KEY, state TEXT NOT NULL);
INSERT INTO "loop_board" VALUES(1,'{"goals": [{"id": 1, "title": "Chapter 3", "language": "en", "steps": [{"title": "The ferry", "words": 154, "minutes": null, "mode": null, "is_micro": false, "is_done": false, "postponed": 0, "written": 5, "seconds": 0.21699166297912598, "taken": 0}, {"title": "The ferry", "words": 149, "minutes": null, "mode": null, "is_micro": false, "is_done": false, "postponed": 0, "written": 0, "seconds": 0, "taken": 0}, {"title": "The ferry", "words": 149, "minutes": null, "mode": null, "is_micro": false, "is_done": false, "postponed": 0, "written": 0, "seconds": 0, "taken": 0}, {"title": "The ferry", "words": 149, "minutes": null, "mode": null, "is_micro": false, "is_done": false, "postponed": 0, "written": 0, "seconds": 0, "taken": 0}, {"title": "The ferry", "words": 149, "minutes": null, "mode": null, "is_micro": false, "is_done": false, "postponed": 0, "written": 0, "seconds": 0, "taken": 0}, {"title": "The letter", "words": 150, "minutes": null, "mode": null, "is_micro": false, "is_done": false, "postponed": 0, "written": 0, "seconds": 0, "taken": 0}, {"title": "The letter", "words": 150, "minutes": null, "mode": null, "is_micro": false, "is_done": false, "postponed": 0, "written": 0, "seconds": 0, "taken": 0}, {"title": "The letter", "words": 150, "minutes": null, "mode": null, "is_micro": false, "is_done": false, "postponed": 0, "written": 0, "seconds": 0, "taken": 0}, {"title": "The letter", "words": 150, "minutes": null, "mode": null, "is_micro": false, "is_done": false, "postponed": 0, "written": 0, "seconds": 0, "taken": 0}, {"title": "The letter", "words": 150, "minutes": null, "mode": null, "is_micro": false, "is_done": false, "postponed": 0, "written": 0, "seconds": 0, "taken": 0}], "words": 1500, "minutes": null, "written": 5, "typed": 5, "seconds": 0.21699166297912598, "is_past_half": false, "splits": 0}], "goals_made": 1, "focused_at": 1798176297.1884441, "counted_to": 1798176297.4054358, "resting_until": null, "thinking_until": 0, "reported_energy": "low", "energy_at": 1798176297.2049596, "moves": 3, "advice": "", "place": {"server": "", "at": 1798176297.204393, "mode": "off", "excerpt": "\u6c88\u79cb\u63a8\u5f00\u95e8\uff0c\u6cbf\u7740\u8d70\u5eca\u5f80\u91cc\u770b\u4e86\u5f88\u4e45\u3002\u697c\u68af\u65c1\u8fb9\u7684\u90a3\u76cf\u706f\u4e0d\u77e5\u4ec0\u4e48\u65f6\u5019\u5df2\u7ecf\u706d\u4e86\u3002\u9662\u5b50\u91cc\u7684\u6c34\u7f38\u79ef\u6ee1\u4e86\u96e8\u6c34\uff0c\u5c4b\u6a90\u8fd8\u5728\u4e00\u6ef4\u4e00\u6ef4\u5730\u5f80\u4e0b\u6f0f\u3002She ran to the river."}, "orders": []}');
CREATE TABLE loop_counts (
            at INTEGER PRIMARY KEY,
            typed INTEGER NOT NULL,
            net INTEGER NOT NULL,
            seconds REAL NOT NULL
        );
INSERT INTO "loop_counts" VALUES(1798175700,5,5,0.0);
CREATE TABLE loop_log (
            id INTEGER PRIMARY KEY AUTOINCREMENT,
            kind TEXT NOT NULL,
            at REAL NOT NULL,
            data TEXT NOT NULL
        );
INSERT INTO "loop_log" VALUES(1,'nudge',1.79817629717533564569e+09,'{"nudge": "deletion"}');
INSERT INTO "loop_log" VALUES(2,'command',1.79817629717533564569e+09,'{"tone": "warm", "pattern": "pulse", "priority": "normal", "in_focus": false, "is_intervention": true, "en": "Loki took a sentence", "zh": "Loki \u5220\u4e86\u4e00\u53e5"}');
INSERT INTO "loop_log" VALUES(3,'nudge',1.79817629717533564569e+09,'{"nudge": "muse"}');
INSERT INTO "loop_log" VALUES(4,'command',1.79817629717533564569e+09,'{"tone": "warm", "pattern": "pulse", "priority": "low", "in_focus": false, "is_intervention": true, "en": "Muse provoked", "zh": "Muse \u6ce8\u5165"}');
INSERT INTO "loop_log" VALUES(5,'command',1.79817629717650270459e+09,'{"tone": "green", "pattern": "pulse", "priority": "low", "in_focus": false, "is_intervention": false, "en": "New goal: Chapter 3. Steps: 2.", "zh": "\u65b0\u76ee\u6807\uff1aChapter 3\uff0c\u5171 2 \u6b65\u3002"}');
INSERT INTO "loop_log" VALUES(6,'intent',1.79817629717650270459e+09,'{"intent": "new_goal", "source": "editor", "executed": true, "en": "New goal: Chapter 3. Steps: 2.", "zh": "\u65b0\u76ee\u6807\uff1aChapter 3\uff0c\u5171 2 \u6b65\u3002"}');
INSERT INTO "loop_log" VALUES(7,'command',1.79817629718844413755e+09,'{"tone": "green", "pattern": "pulse", "priority": "low", "in_focus": true, "is_intervention": false, "en": "Started: The ferry.", "zh": "\u5f00\u59cb\uff1aThe ferry\u3002"}');
INSERT INTO "loop_log" VALUES(8,'intent',1.79817629718844413755e+09,'{"intent": "start", "source": "editor", "executed": true, "en": "Started: The ferry.", "zh": "\u5f00\u59cb\uff1aThe ferry\u3002"}');
INSERT INTO "loop_log" VALUES(9,'resumed',1.79817629720160508154e+09,'{"nudge": "deletion", "seconds": 0.0}');
INSERT INTO "loop_log" VALUES(10,'resumed',1.79817629720160508154e+09,'{"nudge": "muse", "seconds": 0.0}');
INSERT INTO "loop_log" VALUES(11,'command',1.79817629720495963095e+09,'{"tone": "warm", "pattern": "pulse", "priority": "low", "in_focus": true, "is_intervention": false, "en": "Low energy: steps of about 150 words, and Muse and Loki wait longer.", "zh": "\u7cbe\u529b\u504f\u4f4e\uff1a\u6bcf\u6b65\u7ea6 150 \u5b57\uff0cMuse \u548c Loki \u4f1a\u591a\u7b49\u4e00\u4f1a\u513f\u3002"}');
INSERT INTO "loop_log" VALUES(12,'intent',1.79817629720495963095e+09,'{"intent": "energy_low", "source": "editor", "executed": true, "en": "Low energy: steps of about 150 words, and Muse and Loki wait longer.", "zh": "\u7cbe\u529b\u504f\u4f4e\uff1a\u6bcf\u6b65\u7ea6 150 \u5b57\uff0cMuse \u548c Loki \u4f1a\u591a\u7b49\u4e00\u4f1a\u513f\u3002"}');
CREATE TABLE records (
            id INTEGER PRIMARY KEY,
            document TEXT NOT NULL,
            action_id TEXT NOT NULL UNIQUE,
            action TEXT NOT NULL,
            source TEXT NOT NULL,
            content TEXT NOT NULL,
            lock_id TEXT,
            revert_token TEXT NOT NULL UNIQUE,
            issued_at TEXT NOT NULL,
            lock_text TEXT NOT NULL,
            "before" TEXT NOT NULL,
            "after" TEXT NOT NULL,
            gap_before TEXT NOT NULL,
            gap_after TEXT NOT NULL,
            state TEXT NOT NULL,
            saved_from TEXT
        );
INSERT INTO "records" VALUES(1,'untitled:Untitled-1','937e9476-edcb-42e1-9bb6-2c6ee3211a7b','delete','loki','他喊：“别走……”',NULL,'e22dc386ef7e','2026-12-25T05:24:57.116Z','','沈秋推开门，沿着走廊往里看了很久。楼梯旁边的那盏灯不知什么时候已经灭了。院子里的水缸积满了雨水，屋檐还在一滴一滴地往下漏。','','','','landed',NULL);
INSERT INTO "records" VALUES(2,'untitled:Untitled-1','53a09c9d-1f1e-469b-8651-c4a16c0e6a04','provoke','muse','有人盯着走廊已经三天了。别写人，写留下的痕迹。','dc716a67-f5ef-4ea9-b5f4-d86b65d32772','a468dcccd416','2026-12-25T05:24:57.160Z','> Muse 注入：有人盯着走廊已经三天了。别写人，写留下的痕迹。 <!-- lock:dc716a67-f5ef-4ea9-b5f4-d86b65d32772 -->','沈秋推开门，沿着走廊往里看了很久。楼梯旁边的那盏灯不知什么时候已经灭了。院子里的水缸积满了雨水，屋檐还在一滴一滴地往下漏。','','','','landed',NULL);
CREATE INDEX records_by_original ON records (saved_from);
CREATE INDEX records_by_document ON records (document);
CREATE INDEX records_by_lock ON records (lock_id);
CREATE INDEX loop_log_by_kind ON loop_log (kind, at);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('loop_log',12);
COMMIT;
PRAGMA user_version = 1;

// A new file takes the same steps as an old one, so the two cannot differ. A step that has been
// released never changes: a new format adds one.
#include "server/store/migrations.h"

#include "common/os/system.h"
#include "server/store/journal/journal_table.h"
#include "server/store/tables/schema.h"

static void create_format_1(Sql *sql) {
    sql_script(sql, "CREATE TABLE journal (\n"
                    "  sequence INTEGER PRIMARY KEY,\n"
                    "  checksum INTEGER NOT NULL,\n"
                    "  entries BLOB NOT NULL);"
                    "CREATE TABLE rounds (\n"
                    "  id INTEGER PRIMARY KEY,\n"
                    "  previous_id INTEGER NOT NULL,\n"
                    "  code TEXT NOT NULL,\n"
                    "  n INTEGER NOT NULL,\n"
                    "  k INTEGER NOT NULL,\n"
                    "  round INTEGER NOT NULL,\n"
                    "  moves TEXT NOT NULL,\n"
                    "  result TEXT NOT NULL,\n"
                    "  reason TEXT NOT NULL,\n"
                    "  x_name TEXT NOT NULL,\n"
                    "  o_name TEXT NOT NULL,\n"
                    "  ended_at INTEGER NOT NULL);"
                    "CREATE TABLE closed_games (\n"
                    "  last_round_id INTEGER PRIMARY KEY,\n"
                    "  code TEXT NOT NULL UNIQUE);");
}

static void create_tournament_tables(Sql *sql) {
    sql_script(sql, "CREATE TABLE tournaments (\n"
                    "  id INTEGER PRIMARY KEY,\n"
                    "  code TEXT NOT NULL,\n"
                    "  phase TEXT NOT NULL,\n"
                    "  since INTEGER NOT NULL,\n"
                    "  organiser INTEGER NOT NULL,\n"
                    "  title TEXT NOT NULL,\n"
                    "  listed INTEGER NOT NULL,\n"
                    "  format TEXT NOT NULL,\n"
                    "  n INTEGER NOT NULL,\n"
                    "  k INTEGER NOT NULL,\n"
                    "  clock_s INTEGER NOT NULL,\n"
                    "  increment_s INTEGER NOT NULL,\n"
                    "  rated INTEGER NOT NULL,\n"
                    "  minutes INTEGER NOT NULL,\n"
                    "  rounds INTEGER NOT NULL,\n"
                    "  pause_s INTEGER NOT NULL,\n"
                    "  opening INTEGER NOT NULL);"
                    "CREATE INDEX tournaments_by_phase ON tournaments (phase, since);"
                    "CREATE TABLE entrants (\n"
                    "  id INTEGER PRIMARY KEY,\n"
                    "  player INTEGER NOT NULL,\n"
                    "  withdrawn INTEGER NOT NULL);"
                    "CREATE INDEX entries_of_player ON entrants (player);"
                    "CREATE TABLE pairings (\n"
                    "  id INTEGER PRIMARY KEY,\n"
                    "  game TEXT NOT NULL,\n"
                    "  first INTEGER NOT NULL,\n"
                    "  second INTEGER NOT NULL,\n"
                    "  wins INTEGER NOT NULL,\n"
                    "  losses INTEGER NOT NULL,\n"
                    "  draws INTEGER NOT NULL,\n"
                    "  unplayed INTEGER NOT NULL,\n"
                    "  closed INTEGER NOT NULL);");
}

// The history is not rewritten, so the time that this takes depends on the live games.
static void upgrade_to_format_2(Sql *sql) {
    JournalScan scan = {0};
    journal_table_scan(sql, &scan);
    journal_scan_require_whole(&scan, sql);
    sql_script(sql, "DELETE FROM journal;"
                    "ALTER TABLE journal ADD previous_keys BLOB;"
                    "CREATE TABLE meta (\n"
                    "  sequence INTEGER NOT NULL,\n"
                    "  keep_from INTEGER NOT NULL,\n"
                    "  last_keys BLOB NOT NULL);"
                    "INSERT INTO meta VALUES (0, 1, x'');");
    sql_script(sql, "ALTER TABLE rounds ADD x_player INTEGER;"
                    "ALTER TABLE rounds ADD o_player INTEGER;"
                    "ALTER TABLE rounds ADD vs TEXT;"
                    "ALTER TABLE rounds ADD clock_s INTEGER;"
                    "ALTER TABLE rounds ADD increment_s INTEGER;"
                    "ALTER TABLE rounds ADD rated INTEGER;"
                    "ALTER TABLE rounds ADD opening INTEGER;"
                    "ALTER TABLE rounds ADD tournament TEXT;"
                    "ALTER TABLE closed_games ADD x_player INTEGER;"
                    "ALTER TABLE closed_games ADD o_player INTEGER;"
                    "ALTER TABLE closed_games ADD x_wins INTEGER;"
                    "ALTER TABLE closed_games ADD o_wins INTEGER;"
                    "ALTER TABLE closed_games ADD draws INTEGER;"
                    "CREATE INDEX games_of_x ON closed_games (x_player) WHERE x_player NOT NULL;"
                    "CREATE INDEX games_of_o ON closed_games (o_player) WHERE o_player NOT NULL;"
                    "CREATE TABLE players (\n"
                    "  id INTEGER PRIMARY KEY,\n"
                    "  key_hash BLOB UNIQUE,\n"
                    "  name TEXT NOT NULL,\n"
                    "  seen_at INTEGER NOT NULL,\n"
                    "  rounds INTEGER NOT NULL DEFAULT 0,\n"
                    "  wins INTEGER NOT NULL DEFAULT 0,\n"
                    "  losses INTEGER NOT NULL DEFAULT 0,\n"
                    "  draws INTEGER NOT NULL DEFAULT 0,\n"
                    "  scrubbed_to INTEGER,\n"
                    "  sanction INTEGER NOT NULL DEFAULT 0,\n"
                    "  fixed_name INTEGER NOT NULL DEFAULT 0,\n"
                    "  roster_id TEXT);"
                    "CREATE INDEX members ON players (roster_id) WHERE roster_id NOT NULL;"
                    "CREATE INDEX unused_players ON players (seen_at) WHERE rounds = 0;"
                    "CREATE INDEX unscrubbed ON players (scrubbed_to) WHERE scrubbed_to NOT NULL;"
                    "CREATE TABLE sanctions (\n"
                    "  address TEXT NOT NULL UNIQUE,\n"
                    "  sanction INTEGER NOT NULL);"
                    "CREATE TABLE rivals (\n"
                    "  id INTEGER PRIMARY KEY,\n"
                    "  wins INTEGER NOT NULL,\n"
                    "  losses INTEGER NOT NULL,\n"
                    "  draws INTEGER NOT NULL);"
                    "CREATE TABLE ratings (\n"
                    "  id INTEGER PRIMARY KEY,\n"
                    "  player INTEGER NOT NULL,\n"
                    "  n INTEGER NOT NULL,\n"
                    "  k INTEGER NOT NULL,\n"
                    "  rating REAL NOT NULL,\n"
                    "  deviation REAL NOT NULL,\n"
                    "  volatility REAL NOT NULL,\n"
                    "  rounds INTEGER NOT NULL,\n"
                    "  rated_at INTEGER NOT NULL);"
                    "CREATE INDEX ranking ON ratings (n, k, rating DESC);");
    create_tournament_tables(sql);
    journal_table_fill(sql, &scan, NULL, NULL);
    journal_scan_free(&scan);
}

static void upgrade_to_format_3(Sql *sql) {
    // Nothing says whether an older file has been pruned or salvaged. But with no players in it,
    // there are no totals that could disagree with its rounds.
    sql_script(sql, "ALTER TABLE meta ADD last_round_id INTEGER NOT NULL DEFAULT 0;"
                    "ALTER TABLE meta ADD last_player_id INTEGER NOT NULL DEFAULT 0;"
                    "ALTER TABLE meta ADD has_all_rounds INTEGER NOT NULL DEFAULT 0;"
                    "UPDATE meta SET has_all_rounds = NOT EXISTS (SELECT 1 FROM players);"
                    "ALTER TABLE tournaments ADD payer TEXT;"
                    "ALTER TABLE tournaments ADD rules TEXT;"
                    "ALTER TABLE tournaments ADD seed INTEGER;"
                    "ALTER TABLE ratings ADD rules TEXT;"
                    "ALTER TABLE rounds ADD rules TEXT;");
    last_ids_raise(sql, last_ids_in_use(sql));
    // The ids pass through negative values, so that no new id collides with an old one.
    sql_script(sql, "UPDATE ratings SET id = -id;"
                    "UPDATE OR REPLACE ratings SET id = (player << 24) | (n << 8) | k;");
    // A file of format 2 may hold these traces of forgotten players.
    sql_script(
        sql, "UPDATE tournaments SET organiser = 0, phase = iif(phase = 'open', 'done', phase) "
             "WHERE organiser IN (SELECT id FROM players WHERE key_hash IS NULL);"
             "UPDATE rounds SET x_name = 'Anonymous', o_name = 'Anonymous' WHERE vs = 'self' "
             "AND ifnull(x_player, o_player) IN (SELECT id FROM players WHERE key_hash IS NULL);");
}

static void upgrade_to_format_4(Sql *sql) {
    CertificateKey key;
    random_bytes(key.bytes, sizeof key.bytes);
    sql_script(sql, "ALTER TABLE rounds ADD fault TEXT;"
                    "CREATE INDEX rivals_of_higher ON rivals (id & 0xffffffff);"
                    "CREATE INDEX listed_tournaments ON tournaments (phase, since) WHERE listed;"
                    "CREATE INDEX tournaments_of_organiser ON tournaments (organiser);"
                    "CREATE TABLE certificate (\n"
                    "  id INTEGER PRIMARY KEY,\n"
                    "  private_key BLOB NOT NULL);");
    sql_run(sql, "INSERT INTO certificate VALUES (1, ?)", VALUES(BLOB(key.bytes, sizeof key)));
}

static void (*const steps[FORMAT_VERSION])(Sql *sql) = {create_format_1, upgrade_to_format_2,
                                                        upgrade_to_format_3, upgrade_to_format_4};

int migrations_read_version(Sql *sql) {
    const int version = (int)sql_number(sql, "PRAGMA user_version", NULL);
    if (version == 0 && sql_number(sql, "PRAGMA page_count", NULL) == 0) return 0;
    if (version > FORMAT_VERSION)
        sql_fail(sql, "it has format version %d, from a newer ttt-server. This one reads up to %d",
                 version, FORMAT_VERSION);
    if (version < 1) sql_fail_as_damaged(sql, "it has no format version");
    sql->version = sql->has_failed ? 0 : version;
    return sql->version;
}

void migrations_run(Sql *sql, int version) {
    // Small pages, because every commit writes whole ones and most change only a few hundred bytes.
    if (version == 0) sql_script(sql, "PRAGMA page_size = 2048");
    sql_script(sql, version == FORMAT_VERSION ? "BEGIN" : "BEGIN IMMEDIATE");
    if (version == FORMAT_VERSION) return;
    for (sql->version = version; sql->version < FORMAT_VERSION; sql->version++)
        steps[sql->version](sql);
    char stamp[96];
    snprintf(stamp, sizeof stamp, "PRAGMA application_id = %d; PRAGMA user_version = %d",
             APPLICATION_ID, FORMAT_VERSION);
    sql_script(sql, stamp);
}

#include "server/offline/inspect.h"

static void describe_sanction(Buffer *out, const char *who, Sanction now, Sanction restored) {
    static const char *const words[] = {[SANCTION_MUTED] = "mute", [SANCTION_BANNED] = "ban"};
    for (Sanction each = SANCTION_MUTED; each <= SANCTION_BANNED; each++) {
        if (restored & ~now & each)
            buffer_printf(out, "%s: a lifted %s is back. To lift it again, use un%s.\n", who,
                          words[each], words[each]);
        if (now & ~restored & each)
            buffer_printf(out, "%s: the %s is gone. To bring it back, use %s.\n", who, words[each],
                          words[each]);
    }
}

// `restored` is NULL if the backup does not have the player.
static void describe_player(Buffer *out, const PlayerRow *now, const PlayerRow *restored) {
    const bool is_back = restored && !restored->account.is_forgotten;
    Problem who;
    problem_describe(&who, "p%llu %s", (unsigned long long)now->id,
                     (is_back ? restored : now)->name.text);
    if (!is_back) {
        if (!now->account.is_forgotten && now->account.is_member)
            buffer_printf(out, "%s: this member is not in the backup. Use add again.\n", who.text);
    } else if (now->account.is_forgotten) {
        buffer_printf(out, "%s: a forgotten player is back. To delete them again, use forget.\n",
                      who.text);
    } else {
        if (memcmp(&now->account.key, &restored->account.key, sizeof(TokenHash)) != 0)
            buffer_printf(out,
                          "%s: a revoked key works again, and the newer one does not. Use rekey.\n",
                          who.text);
        describe_sanction(out, who.text, now->account.sanction, restored->account.sanction);
    }
}

static Sanction sanction_of(Sql *sql, const SanctionRow *address) {
    if (sql->version < sanctions_table.since) return SANCTION_NONE;
    const int64_t sanction = sql_number(sql, "SELECT sanction FROM sanctions WHERE address = ?",
                                        VALUES(TEXT(address->group.text)));
    return (Sanction)larger(smaller(sanction, SANCTION_BOTH), SANCTION_NONE);
}

void changes_describe(Sql *now, Sql *backup, Buffer *out) {
    sqlite3_stmt *rows = table_select(now, &players_table, "", NULL);
    for (PlayerRow player, restored; table_next(now, &players_table, rows, &player);) {
        const bool is_found = table_find(backup, &players_table, (int64_t)player.id, &restored);
        describe_player(out, &player, is_found ? &restored : NULL);
    }
    SanctionRow row;
    rows = table_select(now, &sanctions_table, "", NULL);
    while (table_next(now, &sanctions_table, rows, &row))
        describe_sanction(out, row.group.text, row.sanction, sanction_of(backup, &row));
    rows = table_select(backup, &sanctions_table, "", NULL);
    while (!now->has_failed && table_next(backup, &sanctions_table, rows, &row))
        if (sanction_of(now, &row) == SANCTION_NONE)
            describe_sanction(out, row.group.text, SANCTION_NONE, row.sanction);
    sqlite3_reset(rows);
    if (now->has_failed)
        buffer_add_text(
            out,
            "Keys that were revoked since the backup work again, forgotten players are back, and "
            "bans are as they were then. There was no readable database to name them from.\n");
    else if (out->length == 0)
        buffer_add_text(out, "It brings back no revoked key, forgotten player or lifted ban.\n");
}

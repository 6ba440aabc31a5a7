#include "sim/common/env.h"

#include <inttypes.h>

static size_t room_of(const Env *env) {
    return env->scenario->bodies.count + env->extra_room + 1;
}

static char *table_at(const RankTable *table) {
    char *items;
    memcpy(&items, table->address, sizeof items);
    return items;
}

bool rank_table_create(Env *env, void *address, size_t item_size) {
    size_t index = 0;
    while (index < env->table_count && env->tables[index].address != address)
        index++;
    void *items = index < MOST_RANK_TABLES ? calloc(room_of(env), item_size) : NULL;
    memcpy(address, &items, sizeof items);
    if (!items)
        return false;
    env->tables[index] = (RankTable){address, item_size};
    env->table_count += index == env->table_count;
    return true;
}

bool rank_tables_grow(Env *env, size_t more) {
    size_t room = room_of(env);
    for (const RankTable *table = env->tables; table < env->tables + env->table_count; table++) {
        char *items = table_at(table);
        if (!items)
            continue;
        if (!(items = realloc(items, (room + more) * table->item_size)))
            return false;
        memset(items + room * table->item_size, 0, more * table->item_size);
        memcpy(table->address, &items, sizeof items);
    }
    env->extra_room += more;
    return true;
}

void rank_tables_clear(Env *env, Rank rank) {
    for (const RankTable *table = env->tables; table < env->tables + env->table_count; table++)
        if (table_at(table))
            memset(table_at(table) + rank * table->item_size, 0, table->item_size);
}

Vec short_of_runaway(Env *env, Rank rank, Vec rate) {
    if (fabs(rate.x) <= RUNAWAY && fabs(rate.y) <= RUNAWAY && fabs(rate.z) <= RUNAWAY)
        return rate;
    ENV_FAIL(env, "frame %" PRId64 ": the velocity or spin of \"%s\" has passed 1e60", env->frame,
             body_of(env, rank)->id);
    return vec_zero();
}

#include "sim/links.h"

// A floor may have thousands of links; what lies on it has few.
static Rank less_linked(const Sim *sim, const Pair *pair) {
    return sim->movers[pair->a].link_count <= sim->movers[pair->b].link_count ? pair->a : pair->b;
}

Link *link_search(const Sim *sim, const Pair *pair) {
    Rank rank = less_linked(sim, pair);
    Link *link = first_link(sim, rank);
    while (link && memcmp(&link->pair, pair, sizeof *pair) != 0)
        link = next_link(sim, link, rank);
    return link;
}

bool link_has_sibling(const Sim *sim, const Link *link, bool (*test)(const Link *)) {
    Rank rank = less_linked(sim, &link->pair);
    for (const Link *other = first_link(sim, rank); other; other = next_link(sim, other, rank))
        if (other != link && other->pair.a == link->pair.a && other->pair.b == link->pair.b &&
            test(other))
            return true;
    return false;
}

Link *link_create(Sim *sim, const Pair *pair) {
    Links *links = sim->links;
    uint32_t index = links->first_unused;
    if (index != NONE) {
        links->first_unused = links->all.items[index].older[0];
    } else {
        index = (uint32_t)links->all.count;
        if (!allocated(sim, ARRAY_RESIZE(&links->all, (size_t)index + 1)))
            return NULL;
    }
    Link *link = &links->all.items[index];
    *link = (Link){.pair = *pair, .newer = {NONE, NONE}, .used = true};
    for (int side = 0; side < 2; side++) {
        Rank rank = side ? pair->b : pair->a;
        Link *head = first_link(sim, rank);
        if (head)
            head->newer[head->pair.b == rank] = index;
        link->older[side] = sim->movers[rank].first_link;
        sim->movers[rank].first_link = index;
        sim->movers[rank].link_count++;
    }
    links->count++;
    return link;
}

Link *link_obtain(Sim *sim, const Pair *pair) {
    Link *link = link_find(sim, pair);
    return link ? link : link_create(sim, pair);
}

void link_remove(Sim *sim, Link *link) {
    for (int side = 0; side < 2; side++) {
        Rank rank = side ? link->pair.b : link->pair.a;
        Link *older = link_at(sim, link->older[side]), *newer = link_at(sim, link->newer[side]);
        if (older)
            older->newer[older->pair.b == rank] = link->newer[side];
        if (newer)
            newer->older[newer->pair.b == rank] = link->older[side];
        else
            sim->movers[rank].first_link = link->older[side];
        sim->movers[rank].link_count--;
    }
    link->used = false;
    link->older[0] = sim->links->first_unused;
    sim->links->first_unused = link_index(sim, link);
    sim->links->count--;
}

#include "model/agenda.h"

#include "model/schedule.h"

static bool precedes(Appointment first, Appointment second) {
    return first.frame != second.frame ? first.frame < second.frame : first.action < second.action;
}

// Puts an action's next appointment at a place in the heap, or as far below it as need be.
static void schedule(Agenda *agenda, size_t hole, uint32_t action, int64_t after) {
    const Scenario *scenario = agenda->scenario;
    Appointment *heap = agenda->heap.items,
                next = {action_next_frame(scenario, &scenario->timeline.items[action], after),
                        action};
    size_t count = agenda->heap.count;
    for (size_t child; (child = 2 * hole + 1) < count; hole = child) {
        child += child + 1 < count && precedes(heap[child + 1], heap[child]);
        if (!precedes(heap[child], next))
            break;
        heap[hole] = heap[child];
    }
    heap[hole] = next;
}

bool agenda_create(Agenda *agenda, const Scenario *scenario, int64_t after) {
    *agenda = (Agenda){.scenario = scenario};
    if (!ARRAY_RESIZE(&agenda->heap, scenario->timeline.count))
        return false;
    for (uint32_t action = (uint32_t)agenda->heap.count; action-- > 0;)
        schedule(agenda, action, action, after);
    return true;
}

void agenda_destroy(Agenda *agenda) {
    ARRAY_FREE(&agenda->heap);
}

const Action *agenda_take(Agenda *agenda, int64_t frame) {
    if (agenda->heap.count == 0 || agenda->heap.items[0].frame > frame)
        return NULL;
    uint32_t action = agenda->heap.items[0].action;
    schedule(agenda, 0, action, frame);
    return &agenda->scenario->timeline.items[action];
}

// A binary heap.
#include "sim/queue.h"

int pair_order(const Pair *first, const Pair *second) {
    if (first->a != second->a)
        return first->a < second->a ? -1 : 1;
    if (first->b != second->b)
        return first->b < second->b ? -1 : 1;
    if (first->part_a != second->part_a)
        return first->part_a < second->part_a ? -1 : 1;
    return (first->part_b > second->part_b) - (first->part_b < second->part_b);
}

static inline bool precedes(const Due *first, const Due *second) {
    if (first->opens != second->opens)
        return first->opens < second->opens;
    if (first->kind != second->kind)
        return first->kind < second->kind;
    return pair_order(&first->pair, &second->pair) < 0;
}

static void rise(Due *heap, size_t hole, const Due *due) {
    for (; hole > 0 && precedes(due, &heap[(hole - 1) / 2]); hole = (hole - 1) / 2)
        heap[hole] = heap[(hole - 1) / 2];
    heap[hole] = *due;
}

bool queue_push(Queue *queue, const Due *due) {
    if (!ARRAY_RESERVE(queue, queue->count + 1))
        return false;
    rise(queue->items, queue->count++, due);
    return true;
}

// The hole sinks all the way and the last item rises from there, which is seldom far.
Due queue_pop(Queue *queue) {
    Due *heap = queue->items, first = heap[0], last = heap[--queue->count];
    size_t hole = 0;
    for (size_t child = 1; child < queue->count; hole = child, child = 2 * hole + 1) {
        child += child + 1 < queue->count && precedes(&heap[child + 1], &heap[child]);
        heap[hole] = heap[child];
    }
    rise(heap, hole, &last);
    return first;
}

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

static bool wins_tie(const Due *first, const Due *second) {
    if (first->kind != second->kind)
        return first->kind < second->kind;
    return pair_order(&first->pair, &second->pair) < 0;
}

static inline bool precedes(const Queue *queue, QueueKey first, QueueKey second) {
    if (__builtin_expect(first.opens == second.opens, 0))
        return wins_tie(&queue->dues.items[first.due], &queue->dues.items[second.due]);
    return first.opens < second.opens;
}

static inline void rise(Queue *queue, size_t hole, QueueKey key) {
    QueueKey *heap = queue->heap.items;
    for (; hole > 0 && precedes(queue, key, heap[(hole - 1) / 2]); hole = (hole - 1) / 2)
        heap[hole] = heap[(hole - 1) / 2];
    heap[hole] = key;
}

bool queue_push(Queue *queue, const Due *due) {
    size_t count = queue->heap.count;
    QueueKey key = {.due = count};
    if (count < queue->dues.count)
        key.due = queue->heap.items[count].due;
    else if (!ARRAY_RESERVE(&queue->heap, count + 1) || !ARRAY_RESIZE(&queue->dues, count + 1))
        return false;
    double opens = fabs(due->opens);
    memcpy(&key.opens, &opens, sizeof opens);
    queue->dues.items[key.due] = *due;
    rise(queue, queue->heap.count++, key);
    return true;
}

// The hole sinks all the way and the last key rises from there, which is seldom far.
const Due *queue_pop(Queue *queue) {
    size_t count = --queue->heap.count, hole = 0;
    QueueKey *heap = queue->heap.items, first = heap[0], last = heap[count];
    for (size_t child = 1; child < count; hole = child, child = 2 * hole + 1) {
        child += child + 1 < count && precedes(queue, heap[child + 1], heap[child]);
        heap[hole] = heap[child];
    }
    rise(queue, hole, last);
    heap[count] = first;
    return &queue->dues.items[first.due];
}

void queue_free(Queue *queue) {
    ARRAY_FREE(&queue->heap);
    ARRAY_FREE(&queue->dues);
}

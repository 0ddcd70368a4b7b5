"""Snake written the plain way, sharing nothing with lib.snake: a referee for the tests, a peer to time."""

import heapq
from collections import deque

STEPS = [(0, -1), (1, 0), (0, 1), (-1, 0)]


def around(cell):
    return [(cell[0] + dx, cell[1] + dy) for dx, dy in STEPS]


def inside(cell, size):
    return 0 <= cell[0] < size and 0 <= cell[1] < size


def start(size):
    return deque((size // 2 - back, size // 2) for back in (2, 1, 0))


def safe_moves(body, size):
    taken = set(body) - {body[0]}
    return [cell for cell in around(body[-1]) if inside(cell, size) and cell not in taken]


def traced(parents, cell):
    path = []
    while parents[cell] is not None:
        path.append(cell)
        cell = parents[cell]
    return path[::-1]


def bfs(body, apple, size):
    walls, parents, queue = set(body), {body[-1]: None}, deque([body[-1]])
    while queue:
        x, y = cell = queue.popleft()
        for dx, dy in STEPS:
            near = nx, ny = x + dx, y + dy
            if 0 <= nx < size and 0 <= ny < size and near not in parents and near not in walls:
                parents[near] = cell
                if near == apple:
                    return traced(parents, apple)
                queue.append(near)
    return []


def dijkstra(body, apple, size):
    walls, parents, heap = set(body), {body[-1]: None}, [(0, body[-1][1], body[-1][0])]
    while heap:
        cost, y, x = heapq.heappop(heap)
        if (x, y) == apple:
            return traced(parents, apple)
        for near in around((x, y)):
            if inside(near, size) and near not in parents and near not in walls:
                parents[near] = x, y
                hugs = any(cell in walls or not inside(cell, size) for cell in around(near))
                heapq.heappush(heap, (cost + (1 if hugs else 2), near[1], near[0]))
    return []


def play(plan, size, next_apple):
    """The head's cells, move by move, and the score. `next_apple` gets the body."""
    body, heads, score = start(size), [], 0
    while len(body) < size * size:
        apple = next_apple(body)
        while body[-1] != apple:
            path = plan(body, apple, size) or safe_moves(body, size)[:1]
            if not path:
                return heads, score
            for cell in path:
                body.append(cell)
                heads.append(cell)
                if cell != apple:
                    body.popleft()
        score += 10
    return heads, score


def referee(size, heads, apples):
    """Fails on an illegal move or apple. Returns the score and the ending."""
    body, waiting, score = start(size), deque(apples), 0
    assert waiting[0] not in body
    for cell in heads:
        assert cell in safe_moves(body, size)
        body.append(cell)
        if cell == waiting[0]:
            waiting.popleft()
            score += 10
            assert not waiting or (inside(waiting[0], size) and waiting[0] not in body)
        else:
            body.popleft()
    assert len(waiting) == (len(body) < size * size)
    return score, "filled" if not waiting else "stalled" if safe_moves(body, size) else "trapped"

for case in range(1, int(input()) + 1):
    count = int(input())
    fun = [0, *map(int, input().split())]
    parents = [0, *map(int, input().split())]
    lowest = [0] * (count + 1)
    total = 0
    # A parent comes before its children, and only the lowest of their chains goes on through it.
    for node in range(count, 0, -1):
        chain, parent = max(fun[node], lowest[node]), parents[node]
        total += max(chain, lowest[parent]) if lowest[parent] else 0
        lowest[parent] = min(chain, lowest[parent] or chain)
    print(f"Case #{case}: {total + lowest[0]}")

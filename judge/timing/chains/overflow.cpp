#include <cstdio>
#include <vector>
#include <algorithm>
using namespace std;
typedef long long ll;
vector<int> g[100001];
ll f[100001];
int total;
ll dfs(int v) {
    ll lo = -1;
    for (int c : g[v]) {
        ll x = dfs(c);
        if (lo < 0)
            lo = x;
        else {
            total += max(lo, x);
            lo = min(lo, x);
        }
    }
    return max(lo, f[v]);
}
int main() {
    int T;
    scanf("%d", &T);
    for (int t = 1; t <= T; t++) {
        int n;
        scanf("%d", &n);
        for (int i = 0; i <= n; i++) g[i].clear();
        total = 0;
        for (int i = 1; i <= n; i++) scanf("%lld", &f[i]);
        for (int i = 1; i <= n; i++) {
            int p;
            scanf("%d", &p);
            g[p].push_back(i);
        }
        ll x = dfs(0);
        printf("Case #%d: %lld\n", t, (ll)total + x);
    }
}

#include <cstdio>
#include <cstring>
#include <algorithm>
int dp[51][1501], s[31];
int main() {
    int T;
    scanf("%d", &T);
    for (int t = 1; t <= T; t++) {
        int n, k, p;
        scanf("%d %d %d", &n, &k, &p);
        memset(dp, 0, sizeof dp);
        for (int i = 1; i <= n; i++) {
            for (int j = 1; j <= k; j++) {
                scanf("%d", &s[j]);
                s[j] += s[j - 1];
            }
            for (int j = 0; j <= p; j++)
                for (int x = 0; x <= k && x <= j; x++)
                    dp[i][j] = std::max(dp[i][j], dp[i - 1][j - x] + s[x]);
        }
        printf("Case #%d: %d\n", t, dp[n][p]);
    }
}

import java.io.*;

public class Right {
    static StreamTokenizer words = new StreamTokenizer(new BufferedInputStream(System.in));

    static int next() throws IOException {
        words.nextToken();
        return (int) words.nval;
    }

    public static void main(String[] arguments) throws IOException {
        for (int number = 1, cases = next(); number <= cases; number++) {
            int count = next();
            int[] fun = new int[count + 1], parents = new int[count + 1], lowest = new int[count + 1];
            for (int node = 1; node <= count; node++) fun[node] = next();
            for (int node = 1; node <= count; node++) parents[node] = next();
            long total = 0;
            // A parent comes before its children, and only the lowest of their chains goes on through it.
            for (int node = count; node > 0; node--) {
                int chain = Math.max(fun[node], lowest[node]), other = lowest[parents[node]];
                total += other == 0 ? 0 : Math.max(chain, other);
                lowest[parents[node]] = other == 0 ? chain : Math.min(chain, other);
            }
            System.out.println("Case #" + number + ": " + (total + lowest[0]));
        }
    }
}

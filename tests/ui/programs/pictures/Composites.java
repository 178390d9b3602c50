public class Composites {
    public static void main(String[] args) {
        showBTree(bTree());
        showPages(pages());
        showBags(bags());
        showPairs(pairs());
        showTowns(towns());
        showSearch(new Search());
        showOrders(new Order[] {order(0), order(1), order(2)});
        showRings(rings());
        insertAtFront();
        rotate();
    }

    // The pictures are taken as these begin.
    static void showBTree(BNode root) {}
    static void showPages(Page root) {}
    static void showBags(Bag[] adjacent) {}
    static void showPairs(java.util.List<java.util.List<int[]>> adjacent) {}
    static void showTowns(Town start) {}
    static void showSearch(Search search) {}
    static void showOrders(Order[] orders) {}
    static void showRings(Ring min) {}
    static void showRotation(Tree root) {}

    static class BNode {
        int degree = 2, count;
        int[] keys = new int[3];
        BNode[] children = new BNode[4];

        BNode(int count, int... given) {
            this.count = count;
            System.arraycopy(given, 0, keys, 0, given.length);
        }
    }

    static BNode bTree() {
        BNode root = new BNode(2, 30, 60);
        root.children[0] = new BNode(2, 10, 20, 25);
        root.children[1] = new BNode(1, 40);
        root.children[2] = new BNode(3, 70, 80, 90);
        return root;
    }

    record Slot(int key, Page below) {}

    record Page(Slot... slots) {}

    static Page pages() {
        return new Page(new Slot(1, new Page(new Slot(11, null), new Slot(12, null))),
                new Slot(2, new Page(new Slot(21, null), new Slot(22, null))));
    }

    static int[][] edges() {
        return new int[][] {{0, 1, 41}, {0, 2, 42}, {1, 2, 43}, {2, 1, 44}};
    }

    record Edge(int from, int to, int weight) {}

    record Cell(Edge edge, Cell next) {}

    static class Bag {
        Cell first;
        int size;
    }

    static Bag[] bags() {
        Bag[] bags = {new Bag(), new Bag(), new Bag()};
        for (int[] e : edges()) {
            bags[e[0]].first = new Cell(new Edge(e[0], e[1], e[2]), bags[e[0]].first);
            bags[e[0]].size++;
        }
        return bags;
    }

    static java.util.List<java.util.List<int[]>> pairs() {
        var lists = new java.util.ArrayList<java.util.List<int[]>>();
        for (int i = 0; i < 3; i++) lists.add(new java.util.ArrayList<>());
        for (int[] e : edges()) lists.get(e[0]).add(new int[] {e[1], e[2]});
        return lists;
    }

    record Road(Town to, int length) {}

    static class Town {
        String name;
        java.util.List<Road> roads = new java.util.ArrayList<>();

        Town(String name) {
            this.name = name;
        }
    }

    static Town towns() {
        Town[] towns = {new Town("A"), new Town("B"), new Town("C")};
        for (int[] e : edges()) towns[e[0]].roads.add(new Road(towns[e[1]], e[2]));
        return towns[0];
    }

    static class Search {
        int[] parent = {0, 0, 77, 0};
        double[] distance = {0, 0.1, 0.1 + 0.2, Double.POSITIVE_INFINITY};
        int visited = 3;
    }

    record Order(int a, int b, int c, int d, int e, int f, int g, int h, int i, int j, int k, int l) {}

    static Order order(int row) {
        int n = 1000000 + row;
        return new Order(n, n + 10, n + 20, n + 30, n + 40, n + 50, n + 60, n + 70, n + 80, n + 90,
                n + 100, n + 110);
    }

    static class Ring {
        int key;
        Ring left, right, child;
    }

    static Ring ring(int... keys) {
        Ring[] all = new Ring[keys.length];
        for (int i = 0; i < keys.length; i++) all[i] = new Ring();
        for (int i = 0; i < keys.length; i++) {
            all[i].key = keys[i];
            all[i].right = all[(i + 1) % keys.length];
            all[i].right.left = all[i];
        }
        return all[0];
    }

    static Ring rings() {
        Ring min = ring(51, 52, 53);
        min.right.child = ring(61, 62, 63);
        min.right.child.child = ring(71);
        return min;
    }

    static class Item {
        int key;
        Item previous, next;

        Item(int key) {
            this.key = key;
        }
    }

    static void insertAtFront() {
        Item head = new Item(0);
        head.next = new Item(9);
        head.next.previous = head;
        for (int key = 101; key <= 105; key++) link(head, new Item(key));
    }

    static void link(Item head, Item item) {
        item.next = head.next;
        item.previous = head;
        head.next = item.next.previous = item;
    }

    static class Tree {
        int key;
        Tree left, right;

        Tree(int key, Tree right) {
            this.key = key;
            this.right = right;
        }
    }

    static void rotate() {
        Tree root = new Tree(1, new Tree(2, new Tree(3, null)));
        showRotation(root);
        root.right.left = root;
        showRotation(root);
    }
}

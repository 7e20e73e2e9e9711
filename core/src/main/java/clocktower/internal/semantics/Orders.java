package clocktower.internal.semantics;

import clocktower.problem.Items;
import java.util.Arrays;
import java.util.random.RandomGenerator;

/** Orders as arrays of rows, by place. */
public final class Orders {
    private Orders() {}

    /** Each row as often as it has copies, rising. */
    public static int[] sorted(Items items) {
        int[] order = new int[items.size()];
        for (int row = 0, place = 0; place < order.length; place += items.copies(row++)) {
            Arrays.fill(order, place, place + items.copies(row), row);
        }
        return order;
    }

    /** Steps to the next order in dictionary sequence, or returns false at the last. */
    public static boolean next(int[] order) {
        int rise = order.length - 2;
        while (rise >= 0 && order[rise] >= order[rise + 1]) {
            rise--;
        }
        if (rise < 0) {
            return false;
        }
        int larger = order.length - 1;
        while (order[larger] <= order[rise]) {
            larger--;
        }
        swap(order, rise, larger);
        reverse(order, rise + 1, order.length);
        return true;
    }

    /** Fisher and Yates's shuffle. */
    public static void shuffle(int[] order, RandomGenerator random) {
        for (int place = order.length - 1; place > 0; place--) {
            swap(order, place, random.nextInt(place + 1));
        }
    }

    public static int[] reversed(int[] order) {
        int[] image = order.clone();
        reverse(image, 0, image.length);
        return image;
    }

    /** The ring, read from another start. */
    public static int[] turned(int[] order, int start) {
        int[] image = new int[order.length];
        System.arraycopy(order, start, image, 0, order.length - start);
        System.arraycopy(order, 0, image, order.length - start, start);
        return image;
    }

    public static void swap(int[] order, int i, int j) {
        int row = order[i];
        order[i] = order[j];
        order[j] = row;
    }

    private static void reverse(int[] order, int from, int to) {
        for (int i = from, j = to - 1; i < j; i++, j--) {
            swap(order, i, j);
        }
    }

    /** Rows for an order of classes, dealt at random from each class's bag of rows. The bags are not changed. */
    public static int[] dealt(int[] classAt, int[][] bags, RandomGenerator random) {
        int[][] shuffled = new int[bags.length][];
        int[] taken = new int[bags.length];
        for (int cls = 0; cls < bags.length; cls++) {
            shuffled[cls] = bags[cls].clone();
            shuffle(shuffled[cls], random);
        }
        int[] rows = new int[classAt.length];
        for (int place = 0; place < rows.length; place++) {
            rows[place] = shuffled[classAt[place]][taken[classAt[place]]++];
        }
        return rows;
    }
}

import java.util.*;

public class Main {
    public static void main(String[] args) {
        int secret = new Random(7).nextInt(100) + 1, guess = 0, tries = 0;
        Scanner scanner = new Scanner(System.in);
        do {
            System.out.print("请输入一个数字：");
            try {
                guess = scanner.nextInt();
            } catch (InputMismatchException e) {
                System.out.println("“" + scanner.next() + "”不是数字");
                continue;
            }
            tries++;
            System.out.println(guess > secret ? "大了"
                            : guess < secret  ? "小了"
                                              : "猜对了！用了" + tries + "次");
        } while (guess != secret);
    }
}

/** A network with far more links than can be drawn. */
public class Followers {
    static class Person {
        Person neighbour, idol;
    }

    static Person crowd(int size) {
        Person[] people = new Person[size];
        for (int i = 0; i < size; i++) people[i] = new Person();
        for (int i = 0; i < size; i++) {
            people[i].neighbour = people[(i + 1) % size];
            people[i].idol = people[(i * 389 + 17) % size];
        }
        return people[0];
    }

    static void show(Person first) {}

    public static void main(String[] args) {
        show(crowd(2000));
    }
}

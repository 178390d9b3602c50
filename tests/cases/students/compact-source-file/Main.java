int total;

void add(String line) {
    total += Integer.parseInt(line.strip());
}

void main() {
    String name = IO.readln("Name? ");
    for (String line; (line = IO.readln()) != null; ) add(line);
    IO.println("Hello, " + name + ": " + total);
    IO.println(Stream.of(1, 2, 3, 4, 5).gather(Gatherers.windowFixed(2)).toList());
}

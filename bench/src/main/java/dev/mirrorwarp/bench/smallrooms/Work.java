package dev.mirrorwarp.bench.smallrooms;

/** The steps that a server has run, and the inputs that they have read. A server's process answers with this. */
record Work(long steps, long inputs) {
    static Work parse(String line) {
        int space = line.indexOf(' ');
        return new Work(Long.parseLong(line.substring(0, space)), Long.parseLong(line.substring(space + 1)));
    }

    String toLine() {
        return steps + " " + inputs;
    }

    Work plus(Work other) {
        return new Work(steps + other.steps, inputs + other.inputs);
    }
}

package dev.mirrorwarp.cli;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.function.Consumer;
import picocli.CommandLine;

/** One run of the command in this JVM, with what it printed. */
record Run(int status, String out, String err) {
    static Run of(String... args) {
        return of(command -> {}, args);
    }

    static Run of(Consumer<CommandLine> setUp, String... args) {
        StringWriter out = new StringWriter();
        StringWriter err = new StringWriter();
        CommandLine command = Main.commandLine(new PrintWriter(out), new PrintWriter(err));
        setUp.accept(command);
        return new Run(command.execute(args), out.toString(), err.toString());
    }
}

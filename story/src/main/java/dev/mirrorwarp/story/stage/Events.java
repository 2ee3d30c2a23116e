package dev.mirrorwarp.story.stage;

/** The keys of {@link Stage#EVENTS}, other than the ids of beats and actions. Stored performances have them. */
public final class Events {
    static final String BEGUN = "begun";

    private Events() {}

    public static String topic(String agent, String topic) {
        return "topic " + agent + "\n" + topic;
    }

    public static String reaction(String agent, String reaction, String role) {
        return "reaction " + reaction + " " + agent + "\n" + role;
    }

    static String goal(String agent, int index) {
        return "goal " + index + " " + agent;
    }

    static String triggered(String beat) {
        return "triggered " + beat;
    }

    /** For a topic or an action. */
    static String of(Commands.Act act) {
        return act.verb() == Commands.Verb.ASK ? topic(act.whom(), act.what()) : act.what();
    }
}

package dev.mirrorwarp.core.room.view;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** A view's topics. Each is kept while it has rows or subscribers. */
final class Topics {
    private final Map<TableVisibility.Channel, Topic> byChannel = new HashMap<>();
    private final List<Topic> used = new ArrayList<>();

    /** The time of the last update. */
    long micros;

    Topic use(TableVisibility.Channel channel) {
        return use(byChannel.computeIfAbsent(channel, Topic::new));
    }

    /** Sees to it that a topic is tidied at the next update. */
    Topic use(Topic topic) {
        if (!topic.used) {
            topic.used = true;
            used.add(topic);
        }
        return topic;
    }

    /** Begins an update: forgets the changes of the last. */
    void tidy() {
        for (Topic topic : used) {
            topic.used = false;
            topic.clearChanges();
            if (topic.slots.isEmpty() && topic.subscribers == 0) {
                byChannel.remove(topic.channel);
            }
        }
        used.clear();
    }
}

package dev.mirrorwarp.cli.story;

import dev.mirrorwarp.server.Hooks;
import dev.mirrorwarp.story.script.Story;
import dev.mirrorwarp.story.stage.PageModel;
import java.util.concurrent.CompletableFuture;
import tools.jackson.databind.json.JsonMapper;

/** Gives a story's page its words before it has joined, so that it can say in the story's language why it cannot. */
public final class StoryWords {
    private StoryWords() {}

    /** Answers in place of the page's own {@code words.json}, which is English. */
    public static Hooks.Handler handler(Story story) {
        Hooks.Response words = Hooks.Response.json(JsonMapper.shared().writeValueAsString(PageModel.Wording.of(story)));
        return request -> request.path().equals("/words.json") ? CompletableFuture.completedFuture(words) : null;
    }
}

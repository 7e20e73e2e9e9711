package clocktower.web;

import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Tag;

/** The tests of the three views again, on the static page. */
@Tag(Browser.STATIC)
class StaticViewsTest {
    @Nested
    class Search extends SearchPageTest {}

    @Nested
    class Tower extends TowerPageTest {}

    @Nested
    class Shuffle extends ShufflePageTest {}
}

package clocktower.web;

import clocktower.service.page.PageService;
import java.time.Duration;

/**
 * What the page's requests may use. docs/page.md states the standard values.
 *
 * @param searches how many may run at once, each on one thread
 * @param patience how long a further one waits for its turn
 * @param time for each search
 * @param memory for each search's tables, in bytes
 */
record Limits(int searches, Duration patience, Duration time, long memory) {
    /** All uploaded files together. */
    static final int UPLOAD_MEGABYTES = 5;

    /** Room for the uploads in base 64, and for the rest of a question. */
    static final int REQUEST_BYTES = 8 << 20;

    static Limits standard() {
        int searches = 4;
        long shareOfHeap = Runtime.getRuntime().maxMemory() / 2 / searches;
        return new Limits(searches, Duration.ofSeconds(5), PageService.TIME, Math.min(PageService.MEMORY, shareOfHeap));
    }
}

package clocktower.browser;

import clocktower.common.Budget;
import clocktower.common.Workers;
import clocktower.service.Request;
import clocktower.service.Service;
import clocktower.service.page.PageService;
import org.teavm.jso.JSExport;
import org.teavm.jso.JSFunctor;
import org.teavm.jso.JSObject;

/** What the WebAssembly module exports: the page's service, for one Web Worker. */
public final class WorkerEngine {
    /** A JavaScript function that takes each message of a reply, as JSON. */
    @JSFunctor
    public interface Sink extends JSObject {
        void accept(String message);
    }

    private static final Service SERVICE = PageService.of(Embedded.examples());

    private WorkerEngine() {}

    /** Returns after the last message. A worker hears nothing while it works, so the page cancels by ending it. */
    @JSExport
    public static void answer(String operation, String request, Sink sink) {
        Budget budget = Budget.of(Workers.inline(), PageService.MEMORY).withTimeLimit(PageService.TIME);
        SERVICE.answer(operation, Request.parse(request), budget, message -> sink.accept(message.toString()));
    }
}

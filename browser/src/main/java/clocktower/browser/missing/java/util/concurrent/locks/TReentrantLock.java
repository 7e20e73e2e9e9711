package clocktower.browser.missing.java.util.concurrent.locks;

/** With one thread, a reentrant lock is always free or already held. */
public final class TReentrantLock {
    public void lock() {}

    public boolean tryLock() {
        return true;
    }

    public void unlock() {}
}

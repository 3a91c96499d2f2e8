// "webmcp serve" appends this to the loader. No other build has it.

/**
 * Reloads the page when another build is served, and shows why a build failed.
 * @param {string} path The path of the status WebSocket.
 * @param {string} build The ID of the build that this script is part of.
 */
const watchBuilds = (path, build) => {
  // A page swap may run the loader again.
  const running = Symbol.for("webmcp.watchBuilds");
  if (running in globalThis) return;
  Reflect.set(globalThis, running, true);

  // Styles are set from script, which a CSP allows where it forbids <style>.
  const notice = document.createElement("pre");
  notice.className = "webmcp-build-error";
  notice.role = "alert";
  notice.popover = "manual";
  notice.style.cssText = `inset: auto 0 0; box-sizing: border-box; width: auto; max-height: 50vh; margin: 0; padding: 1rem; border: 0;
    background: #400; color: #fff; font: 14px/1.4 monospace; white-space: pre-wrap`;

  /** @param {string | undefined} error */
  const show = (error) => {
    notice.remove();
    if (!error) return;
    notice.textContent = `${error}\n\nThis page runs the last good build.`;
    console.error("webmcp serve: " + notice.textContent);
    document.documentElement.append(notice);
    notice.showPopover();
  };

  const connect = () => {
    const socket = new WebSocket(location.origin.replace("http", "ws") + path);
    socket.onmessage = (event) => {
      const status = JSON.parse(event.data);
      if (status.build === build) return show(status.error);
      dispatchEvent(new Event("webmcp:rebuilt")); // so that the command does not take this for a tool's doing
      location.reload();
    };
    socket.onclose = () => setTimeout(connect, 1000); // the server may be started again
  };
  connect();
};

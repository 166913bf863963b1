//! Ctrl-C.

use csp_core::Cancel;

/// A token that the first Ctrl-C cancels, so that the command can write what it has. A second
/// Ctrl-C ends the process. Call it once.
pub fn cancel_on_ctrl_c() -> Cancel {
    let cancel = Cancel::new();
    let token = cancel.clone();
    // Without a handler Ctrl-C simply ends the process, which is no reason not to start.
    _ = ctrlc::set_handler(move || {
        if token.is_cancelled() {
            std::process::exit(130);
        }
        token.cancel();
    });
    cancel
}

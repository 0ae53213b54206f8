//! The page of `tictactoe serve`, in Chromium. The tests are `browser/*.test.js`.

use std::path::Path;
use std::process::Command;

#[test]
#[ignore = "needs chromium and node"]
fn the_page_works_in_chromium() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests").join("browser");
    assert!(
        folder.join("node_modules").join("playwright-core").is_dir(),
        "playwright-core is missing; run `npm ci` in {}",
        folder.display()
    );
    let status = Command::new("node")
        .args(["--test", "--test-reporter=spec", "--test-concurrency=1"])
        .env("TICTACTOE", env!("CARGO_BIN_EXE_tictactoe"))
        .current_dir(folder)
        .status()
        .expect("cannot run node; install Node.js 20 or later");
    assert!(status.success(), "a test of the page failed; see its output above");
}

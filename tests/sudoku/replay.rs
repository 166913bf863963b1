//! `watch` where there is no terminal.

use crate::command::{assert_refused, run};
use crate::{CLASSIC, SMALL};

#[test]
fn watching_through_a_pipe_points_to_the_page() {
    assert_refused(&["watch", SMALL], "", "--output replay.html");
}

#[test]
fn a_replay_is_only_ever_html() {
    assert_refused(&["watch", SMALL, "--output", "replay.gif"], "", "not .gif");
}

#[test]
fn a_replay_exits_as_its_searches_ended() {
    let code = |args: &[&str]| run(&[&["watch", "--output", "-"], args].concat(), "").code;
    assert_eq!(code(&[SMALL]), 0);
    assert_eq!(code(&["11.............."]), 1);
    assert_eq!(code(&[CLASSIC, "--limit", "5"]), 3);
    assert_eq!(code(&[CLASSIC, "--time-limit", "0"]), 3);
    assert_eq!(code(&[CLASSIC, "--limit", "1000"]), 0, "fail-first has the answer");
}

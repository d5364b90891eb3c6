//! Works the game as a player would.

use engine::{Click, FRAME_TIME, Key, Stage, ui};
use glam::IVec2;
use paintkart::screens::{App, Loading};

pub fn is_settled(app: &App) -> bool {
    !app.is_fading() && app.screen::<Loading>().is_none()
}

/// The game takes it in its next frame.
pub fn tap(stage: &mut Stage<App>, key: Key) {
    stage.input.keys.press(key);
    stage.input.keys.release(key);
}

pub fn click_at(stage: &mut Stage<App>, at: IVec2) {
    stage.input.mouse.move_to(at);
    stage.input.mouse.set(Click::Left, true);
    stage.input.mouse.set(Click::Left, false);
}

/// On the last line of the screen that begins with these words.
pub fn click(stage: &mut Stage<App>, words: &str) {
    let lines = ui::transcribe(|| _ = stage.frame(FRAME_TIME));
    let line = lines
        .iter()
        .rfind(|line| line.text.starts_with(words))
        .unwrap_or_else(|| panic!("no {words} in {lines:#?}"));
    click_at(stage, IVec2::new(line.rect.left + 3, line.rect.top + 3));
}

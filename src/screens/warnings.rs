//! Tells the player what has gone wrong: in a dialog when there is time to read one, or in passing.

use std::collections::VecDeque;
use std::path::Path;
use std::time::Duration;

use blit::{DrawList, Rect};
use engine::ui::{self, Align, Dialog, Ui};

use crate::art::ART;
use crate::content::{Refusal, TEXT, overrides};
use crate::scene::VIEW;
use crate::store::{Store, Trouble, TroubleKind};

const NOTICE_SECONDS: f32 = 3.5;
const SLIDE_PIXELS_A_SECOND: f32 = 130.0;

#[derive(Default)]
pub struct Warnings {
    dialogs: VecDeque<Dialog>,
    /// The first of the dialogs is on the screen.
    is_open: bool,
    /// With its age in seconds.
    notice: Option<(String, f32)>,
    /// Each is told once, though a full disk is met again with every change.
    told: Vec<Trouble>,
    own_files_told: usize,
}

impl Warnings {
    /// A line that shows for a few seconds, and stops nothing.
    pub fn notice(&mut self, text: &str) {
        self.notice = Some((text.into(), 0.0));
    }

    pub(super) fn has_a_notice(&self) -> bool {
        self.notice.is_some()
    }

    /// A dialog, which waits until the screen is not busy.
    pub fn warn(&mut self, title: &str, message: &str) {
        self.dialogs.push_back(Dialog::new(&ART.style, title, message, &[&ART.style.words.ok]));
    }

    /// A dialog that names a file and what is wrong with it.
    pub fn refused(&mut self, title: &str, refusal: &Refusal) {
        self.warn(title, &format!("{}\n{}", refusal.file.display(), refusal.cause));
    }

    pub(super) fn gather(&mut self, store: &Store) {
        let text = &TEXT.warnings;
        for refusal in overrides::warnings(self.own_files_told) {
            self.own_files_told += 1;
            self.warn(&text.own_file, &filled(&text.own_file_why, &refusal.file, &refusal.cause));
        }
        for trouble in store.troubles() {
            let (title, message, cause) = match &trouble.kind {
                _ if self.told.contains(&trouble) => continue,
                TroubleKind::Unreadable(cause) => (&text.not_read, &text.unreadable_why, cause.clone()),
                TroubleKind::Newer => (&text.not_read, &text.newer_why, String::new()),
                TroubleKind::KeptAs(copy) => (&text.kept, &text.kept_why, copy.display().to_string()),
                TroubleKind::NotSaved(cause) => (&text.not_saved, &text.not_saved_why, cause.clone()),
                TroubleKind::ReplayLost(cause) => (&text.not_saved, &text.replay_lost_why, cause.clone()),
            };
            self.warn(title, &filled(message, &trouble.file, &cause));
            self.told.push(trouble);
        }
    }

    /// Returns whether a dialog took the frame's input.
    pub(super) fn update(&mut self, ui: &mut Ui, is_busy: bool, elapsed: Duration) -> bool {
        self.notice.take_if(|(_, age)| {
            *age += elapsed.as_secs_f32();
            *age > NOTICE_SECONDS
        });
        let was_open = std::mem::take(&mut self.is_open);
        let Some(dialog) = self.dialogs.front_mut().filter(|_| !is_busy) else { return false };
        if !was_open {
            // That press was meant for something else.
            ui.swallow();
        }
        self.is_open = dialog.update(ui).is_none();
        if !self.is_open {
            self.dialogs.pop_front();
        }
        true
    }

    pub(super) fn draw(&self, list: &mut DrawList) {
        let style = &ART.style;
        if let Some(dialog) = self.dialogs.front().filter(|_| self.is_open) {
            dialog.draw(list, style);
        }
        if let Some((text, age)) = &self.notice {
            let (width, shown) =
                (style.small.width(text) + 24, age.min(NOTICE_SECONDS - age) * SLIDE_PIXELS_A_SECOND);
            let rect = Rect::new((VIEW.x - width) / 2, (shown as i32).min(26) - 22, width, 21);
            style.panel(list, rect);
            if rect.top >= -4 {
                style.small().align(Align::Centre).write_in(list, ui::inset(rect, 4, 4), text);
            }
        }
    }
}

/// Braces in the file's name or in the cause stay as they are.
fn filled(message: &str, file: &Path, cause: &str) -> String {
    let parts: Vec<_> = message.split("{file}").map(|part| part.replace("{cause}", cause)).collect();
    parts.join(&file.display().to_string())
}

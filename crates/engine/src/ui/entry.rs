//! An open text field: typed into, or spelt out on a keyboard on the screen.

use blit::{DrawList, Rect};
use glam::IVec2;

use super::intent::Setting;
use super::text::Line;
use super::{Align, Command, Hand, Hint, Layout, MenuEvent, Page, Style, Ui, inset, plate};
use crate::Key;

const LETTERS: &str = "ABCDEFGHIJKLMNOPQRSTUVWXYZ-'.:!?_0123456789";
/// After the letters come a key that erases and this one, which the style names.
const DONE: usize = LETTERS.len() + 1;
const SPACE: char = '_';
const BACKSPACE: char = '\u{8}';
const ERASE_ALL: char = '\u{18}';

/// The first letter replaces the old text. Nobody edits one this long by its end, so a backspace then erases it all.
const LONG: usize = 33;

pub(super) struct Entry {
    label: Line,
    text: String,
    most: usize,
    is_selected: bool,
    keys: Page,
}

impl Entry {
    pub fn new(label: Line, text: &str, most: usize, setting: Setting) -> Self {
        let layout = Layout { gap: 3, ..Layout::cards(setting.screen.y / 2 - 44, IVec2::new(38, 23), 9, 5) };
        let mut entry =
            Self { label, text: text.into(), most, is_selected: !text.is_empty(), keys: Page::new(layout) };
        let mut idle = Ui::default();
        idle.setting = setting;
        entry.update(&mut idle);
        entry
    }

    /// Once it closes, gives the text, or `None` if the player went back.
    pub fn update(&mut self, ui: &mut Ui) -> Option<Option<String>> {
        let intent = ui.intent;
        intent.typed.chars().chain(intent.erase.then_some(BACKSPACE)).for_each(|letter| self.put(letter));
        if ui.hand() == Hand::Keyboard {
            // Whatever keys work the menus may be letters now, and Enter is the end.
            (ui.intent.step, ui.intent.confirm, ui.intent.back) = (IVec2::ZERO, intent.enter, intent.escape);
            self.keys.select(DONE);
        }
        let mut form = self.keys.declare(ui);
        let letter = LETTERS.chars().filter(|letter| form.button(letter)).max();
        let (erases, is_done, is_back) = (form.button('←'), form.button(""), form.back());
        let starts_word = self.text.is_empty() || self.text.ends_with([' ', '-', '.']);
        match letter {
            Some(SPACE) => self.put(' '),
            Some(letter) => self.put(if starts_word { letter } else { letter.to_ascii_lowercase() }),
            None if erases => self.put(BACKSPACE),
            None => {}
        }
        if !intent.typed.is_empty() || intent.erase {
            ui.event.get_or_insert(MenuEvent::Moved);
        }
        (is_done || is_back).then(|| is_done.then(|| self.text.trim().to_owned()))
    }

    pub fn put(&mut self, letter: char) {
        let replaces = !letter.is_control() || (letter == BACKSPACE && self.text.chars().count() >= LONG);
        if letter == ERASE_ALL || (replaces && self.is_selected) {
            self.text.clear();
        }
        self.is_selected &= letter.is_control() && letter != BACKSPACE;
        if letter == BACKSPACE {
            self.text.pop();
        } else if !letter.is_control() && self.text.chars().count() < self.most {
            self.text.push(letter);
        }
    }

    pub fn draw<'a>(&self, list: &mut DrawList<'a>, style: &'a Style) {
        let Setting { screen, hand, seconds, erase_name, .. } = self.keys.setting;
        let keys = self.keys.layout.bounds(screen);
        style.panel(list, inset(Rect { top: keys.top - 58, ..keys }, -16, -12));
        style.large().color(style.accent).write_in(
            list,
            Rect::new(keys.left, keys.top - 61, keys.width(), 20),
            self.label,
        );
        let field = Rect::new(keys.left, keys.top - 36, keys.width(), 27);
        plate(list, field, style.dark);
        let room = inset(field, 8, 0);
        // A long text is written small, and a longer one shows its end.
        let pen = if style.large.width(&self.text) <= room.width() { style.large() } else { style.small() };
        let mut tails = self.text.char_indices().map(|(start, _)| &self.text[start..]);
        let tail = tails.find(|tail| pen.font.width(tail) <= room.width()).unwrap_or_default();
        if self.is_selected {
            list.rect(inset(Rect { right: room.left + pen.font.width(tail), ..room }, -2, 4), style.lit[1]);
        }
        let width = pen.write_in(list, room, tail);
        if seconds.fract() < 0.6 {
            list.rect(Rect::new(room.left + width + 1, field.top + 5, 2, 17), style.accent);
        }
        self.keys.draw(list, style);
        style.large().color(style.accent).align(Align::Centre).write_in(
            list,
            self.keys.rect(DONE),
            &style.words.ok,
        );
        let name = |command| self.keys.setting.name(command);
        let (confirm, action, erase, back) = match hand {
            Hand::Keyboard => {
                (Key::Enter.name(), &style.words.ok, Some(Key::Backspace.name()), Key::Escape.name())
            }
            Hand::Pad(_) => (name(Command::Choose), &style.words.choose, erase_name, name(Command::Back)),
            Hand::Mouse => return,
        };
        let hints: [Hint; 2] = [(&[confirm], action), (erase.as_slice(), &style.words.erase)];
        self.keys.draw_foot(list, style, &hints[..1 + usize::from(erase.is_some())], back);
    }
}

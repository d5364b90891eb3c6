//! A message over the screen, with a row of answers.

use blit::{DrawList, Rect};
use glam::IVec2;

use super::{Align, Layout, Page, Style, Ui, inset, wrap};

const WIDTH: i32 = 420;
const PADDING: i32 = 16;
const TITLE_HEIGHT: i32 = 26;
const LINE_HEIGHT: i32 = 13;
const ANSWERS_HEIGHT: i32 = 39;

/// A longer message keeps its start and its end.
const MOST_LINES: usize = 16;

pub struct Dialog {
    title: String,
    lines: Vec<String>,
    answers: Vec<String>,
    page: Page,
}

impl Dialog {
    /// Going back gives the last of the answers. With none, the screen closes the dialog itself.
    pub fn new(style: &Style, title: &str, message: &str, answers: &[&str]) -> Self {
        let mut lines = Vec::from_iter(wrap(message, &style.small, WIDTH - 2 * PADDING));
        if lines.len() > MOST_LINES {
            lines.splice(MOST_LINES / 2 - 1..lines.len() - MOST_LINES / 2, ["..."]);
        }
        Self {
            title: title.into(),
            lines: lines.into_iter().map(Into::into).collect(),
            answers: answers.iter().map(|&answer| answer.into()).collect(),
            page: Page::new(Layout {
                cell: IVec2::new(if answers.len() > 2 { 124 } else { 156 }, 25),
                ..Layout::row(0, answers.len().max(1))
            }),
        }
    }

    /// Takes the frame's input, and returns the index of the answer once there is one.
    pub fn update(&mut self, ui: &mut Ui) -> Option<usize> {
        self.ask(ui).and_then(|answer| answer.or(self.answers.len().checked_sub(1)))
    }

    /// The same, but going back is an answer of its own: `None`.
    pub fn ask(&mut self, ui: &mut Ui) -> Option<Option<usize>> {
        self.page.layout.top = self.rect(ui.setting.screen).bottom - ANSWERS_HEIGHT;
        let mut form = self.page.declare(ui);
        let chosen = (0..self.answers.len()).filter(|&index| form.button(&self.answers[index])).max();
        let goes_back = !self.answers.is_empty() && form.back();
        (chosen.is_some() || goes_back).then_some(chosen)
    }

    pub fn draw<'a>(&self, list: &mut DrawList<'a>, style: &'a Style) {
        let rect = self.rect(self.page.setting.screen);
        list.clear(style.dark.faded(150));
        style.panel(list, rect);
        let inside = inset(rect, PADDING, 8);
        let title = Rect { bottom: inside.top + TITLE_HEIGHT - 6, ..inside };
        style.large().color(style.accent).align(Align::Centre).write_in(list, title, &self.title);
        for (row, line) in (0..).zip(&self.lines) {
            let room = Rect::new(
                inside.left,
                inside.top + TITLE_HEIGHT + row * LINE_HEIGHT,
                inside.width(),
                LINE_HEIGHT,
            );
            style.small().align(Align::Centre).write_in(list, room, line);
        }
        if self.answers.is_empty() {
            self.page.draw_foot(list, style, &[], "");
        } else {
            self.page.draw(list, style);
        }
    }

    fn rect(&self, screen: IVec2) -> Rect {
        let answers = if self.answers.is_empty() { 0 } else { ANSWERS_HEIGHT };
        let height = TITLE_HEIGHT + self.lines.len() as i32 * LINE_HEIGHT + answers + 22;
        Rect::new((screen.x - WIDTH) / 2, (screen.y - height) / 2 - 8, WIDTH, height)
    }
}

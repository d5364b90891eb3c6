//! The pause menu.

use blit::{DrawList, Rect};
use engine::ui::{Menu, MenuEvent};
use engine::{Context, Key};
use glam::IVec2;

use crate::art::ART;
use crate::content::TEXT;
use crate::scene::VIEW;
use crate::scene::notices::{caption, headline};
use crate::sound;

/// What a menu over the race can decide.
#[derive(Clone, Copy)]
pub enum Choice {
    Resume,
    Again,
    Tracks,
    Quit,
}

const CHOICES: [Choice; 4] = [Choice::Resume, Choice::Again, Choice::Tracks, Choice::Quit];

pub struct PauseMenu(Menu);

impl PauseMenu {
    pub fn new() -> Self {
        Self(Menu::new(CHOICES.len()))
    }

    pub fn update(&mut self, context: &mut Context) -> Option<Choice> {
        let keys = context.input.keys;
        let event = if keys.was_pressed(&[Key::P]) { MenuEvent::Back } else { self.0.update(&keys)? };
        sound::menu(context.mixer, event);
        match event {
            MenuEvent::Moved => None,
            MenuEvent::Chose(index) => Some(CHOICES[index]),
            MenuEvent::Back => Some(Choice::Resume),
        }
    }

    pub fn draw(&self, list: &mut DrawList) {
        super::dim(list, 130);
        headline(list, &TEXT.paused, ART.style.text);
        let labels = [&TEXT.resume, &TEXT.restart, &TEXT.tracks, &TEXT.quit].map(String::as_str);
        self.0.draw(list, &ART.style, &labels, Rect::new(VIEW.x / 2 - 80, 118, 160, 26), IVec2::Y * 32);
        caption(list, VIEW.y - 22, &TEXT.keys_drive);
    }
}

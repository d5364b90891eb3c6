//! The title screen.

use std::sync::Arc;

use blit::DrawList;
use engine::ui::{Align, Menu, MenuEvent};
use engine::{Context, Key};

use super::backdrop::Backdrop;
use super::{Next, library};
use crate::art::ART;
use crate::content::{TEXT, Track};
use crate::scene::VIEW;
use crate::scene::notices::caption;
use crate::sound;

/// How far each of the logo's letters tucks under the next.
const LOGO_OVERLAP: i32 = 10;

pub struct Title {
    pub(super) backdrop: Backdrop,
    seconds: f32,
}

impl Title {
    pub(super) fn new(backdrop: Backdrop) -> Self {
        library::warm_up();
        Self { backdrop, seconds: 0.0 }
    }

    pub(super) fn track(&self) -> Arc<Track> {
        Arc::clone(&self.backdrop.track)
    }

    pub(super) fn update(&mut self, context: &mut Context) -> Next {
        self.backdrop.update(context.elapsed);
        self.seconds += context.elapsed.as_secs_f32();
        match Menu::new(1).update(&context.input.keys) {
            Some(event @ MenuEvent::Chose(_)) => {
                sound::menu(context.mixer, event);
                Next::Tracks
            }
            Some(MenuEvent::Back) => Next::Quit,
            _ if context.input.keys.was_pressed(&[Key::B]) => Next::Stress,
            _ => Next::Stay,
        }
    }

    pub(super) fn draw<'a>(&'a self, list: &mut DrawList<'a>) {
        self.backdrop.draw(list, 40);
        let advance = |letter: &blit::Sprite| letter.width() as i32 - LOGO_OVERLAP;
        let width = ART.logo.iter().map(|letter| advance(&letter[0])).sum::<i32>() + LOGO_OVERLAP;
        for coat in 0..2 {
            let mut x = (VIEW.x - width) / 2;
            for (index, letter) in ART.logo.iter().enumerate() {
                let bob = 2.5 * (self.seconds * 3.0 - index as f32 * 0.6).sin();
                list.sprite(&letter[coat], x, 42 + bob.round() as i32);
                x += advance(&letter[coat]);
            }
        }
        caption(list, 114, &TEXT.tagline);
        let style = &ART.style;
        let color = if self.seconds % 1.0 < 0.7 { style.accent } else { style.text };
        style.large().align(Align::Centre).color(color).write(list, VIEW.x / 2, 282, &TEXT.press_enter);
        caption(list, VIEW.y - 22, &TEXT.keys_title);
    }
}

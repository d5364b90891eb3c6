//! One frame of a game: update, draw list, pixels.

use std::path::PathBuf;
use std::time::{Duration, Instant};

use blit::{DrawList, Framebuffer, Renderer};
use glam::IVec2;

use crate::{Host, Input, Later, Meter, Mixer};

/// A longer gap between frames is a stall, and the game sees only one frame's worth of it.
const LONGEST_FRAME: Duration = Duration::from_millis(100);

/// Room is made for this many at the start.
const USUAL_MOST_COMMANDS: usize = 1 << 14;

pub trait Game {
    fn update(&mut self, context: &mut Context) -> Flow;
    /// Work that only drawing needs, such as painting ground. Frames that are not drawn skip it. A thread that
    /// is started here or in `draw` may be held to one core.
    fn prepare(&mut self, _: &Later) {}
    fn draw<'a>(&'a self, list: &mut DrawList<'a>);
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flow {
    Continue,
    Quit,
}

/// What a game is given for one update.
pub struct Context<'a> {
    pub input: Input,
    pub elapsed: Duration,
    pub mixer: &'a mut Mixer,
    pub host: &'a mut Host,
    pub meter: Meter,
    /// A file that has just been dropped on the window.
    pub dropped: Option<PathBuf>,
}

/// A game with its framebuffer and mixer.
pub struct Stage<G> {
    pub game: G,
    pub input: Input,
    pub mixer: Mixer,
    pub host: Host,
    /// The game is given it in its next update.
    pub dropped: Option<PathBuf>,
    framebuffer: Framebuffer,
    renderer: Renderer,
    list: DrawList<'static>,
    meter: Meter,
}

impl<G: Game> Stage<G> {
    pub fn new(mut game: G, width: usize, height: usize, mixer: Mixer) -> Self {
        game.prepare(&Later::default());
        Self {
            game,
            input: Input::default(),
            mixer,
            host: Host::new(IVec2::new(width as i32, height as i32)),
            dropped: None,
            framebuffer: Framebuffer::new(width, height),
            renderer: renderer_for(width, height),
            list: DrawList::with_capacity(USUAL_MOST_COMMANDS),
            meter: Meter::default(),
        }
    }

    /// Updates the game and draws it.
    pub fn frame(&mut self, elapsed: Duration) -> Flow {
        let began = Instant::now();
        let flow = self.update(elapsed);
        let (width, height) = (self.host.size.x as usize, self.host.size.y as usize);
        if (width, height) != (self.framebuffer.width(), self.framebuffer.height()) {
            (self.framebuffer, self.renderer) =
                (Framebuffer::new(width, height), renderer_for(width, height));
        }
        let later = Later::default();
        #[cfg(target_os = "linux")]
        let apart = crate::helpers::apart::Apart::keep();
        self.game.prepare(&later);
        let mut list = std::mem::take(&mut self.list).recycle();
        self.game.draw(&mut list);
        self.renderer.render(&list, &mut self.framebuffer.canvas());
        self.list = list.recycle();
        #[cfg(target_os = "linux")]
        drop(apart);
        self.meter.record(elapsed, began.elapsed());
        drop(later);
        flow
    }

    /// Updates the game without drawing, to pass time quickly.
    pub fn update(&mut self, elapsed: Duration) -> Flow {
        let elapsed = if elapsed > LONGEST_FRAME { self.host.frame_cap.frame_time() } else { elapsed };
        if !self.input.is_focused() {
            // Pads report to every program, but their presses are meant for the one in front.
            self.input.pads.end_frame();
        }
        self.host.rumbles.fill(None);
        let mut context = Context {
            input: self.input,
            elapsed,
            mixer: &mut self.mixer,
            host: &mut self.host,
            meter: self.meter,
            dropped: self.dropped.take(),
        };
        let flow = self.game.update(&mut context);
        self.input.end_frame();
        self.mixer.end_frame();
        flow
    }

    pub fn framebuffer(&self) -> &Framebuffer {
        &self.framebuffer
    }

    pub fn renderer(&self) -> &Renderer {
        &self.renderer
    }

    pub fn meter(&self) -> Meter {
        self.meter
    }
}

fn renderer_for(width: usize, height: usize) -> Renderer {
    Renderer::new().with_capacity(USUAL_MOST_COMMANDS, width, height)
}

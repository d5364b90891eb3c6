//! Runs a [`Stage`] in a real window, at the capped frame rate.

mod gamepads;
mod presenter;

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use arboard::Clipboard;
use glam::IVec2;
use serde::Serialize;
use winit::application::ApplicationHandler;
use winit::dpi::{PhysicalPosition, PhysicalSize};
use winit::event::{KeyEvent, MouseButton, MouseScrollDelta, WindowEvent};
use winit::event_loop::{ActiveEventLoop, ControlFlow, EventLoop};
use winit::keyboard::{KeyCode, ModifiersState, PhysicalKey};
use winit::window::{Fullscreen, Window, WindowId};

use self::gamepads::Gamepads;
pub use self::presenter::PresenterKind;
use self::presenter::{Placement, Presenter};
use crate::{Click, Flow, Game, Key, Pacer, Percentiles, Stage};

/// How far a touchpad scrolls for one notch of a wheel.
const PIXELS_A_NOTCH: f32 = 40.0;

/// A still picture is drawn for this long after the last change or event.
const SETTLING: Duration = Duration::from_millis(600);

pub struct Options {
    pub title: String,
    /// `None` takes the GPU if there is a real one.
    pub presenter: Option<PresenterKind>,
    /// When the program began; the first frame and `quit_after` are timed from here.
    pub launched: Instant,
    pub quit_after: Option<Duration>,
    /// Closes the window when it is set.
    pub interrupted: Arc<AtomicBool>,
    /// Keep every frame's timing for the [`Stats`].
    pub measure: bool,
}

#[derive(Debug, Serialize)]
pub struct Stats {
    pub frames: usize,
    pub seconds: f64,
    pub first_frame_ms: f64,
    pub interval_ms: Percentiles,
    pub work_ms: Percentiles,
    pub presenter: PresenterKind,
    pub simd: &'static str,
}

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("cannot open a window: no display was found")]
    NoDisplay,
    #[error("cannot open a window: {0}")]
    Window(String),
    #[error("cannot draw in the window: {0}")]
    Present(String),
}

/// The connection to the desktop. Open it first, so that having none is the only thing reported.
pub struct Display(EventLoop<()>);

impl Display {
    pub fn open() -> Result<Self, Error> {
        EventLoop::new().map(Self).map_err(|_| Error::NoDisplay)
    }

    /// Returns when the game quits or its window is closed.
    pub fn run<G: Game>(self, stage: &mut Stage<G>, options: Options) -> Result<Stats, Error> {
        let gamepads = Gamepads::open(&mut stage.input.pads);
        let mut shell = Shell {
            stage,
            options,
            open: None,
            gamepads,
            failure: None,
            held: ModifiersState::empty(),
            clipboard: None,
        };
        let ended = self.0.run_app(&mut shell);
        if let Some(failure) = shell.failure {
            return Err(failure);
        }
        ended.map_err(|_| Error::Window("the display went away".into()))?;
        let mut open = shell.open.ok_or(Error::NoDisplay)?;
        let first_frame = open.first_shown.unwrap_or_else(Instant::now);
        Ok(Stats {
            frames: open.work.len(),
            seconds: first_frame.elapsed().as_secs_f64(),
            first_frame_ms: (first_frame - shell.options.launched).as_micros() as f64 / 1000.0,
            interval_ms: Percentiles::of(&mut open.intervals),
            work_ms: Percentiles::of(&mut open.work),
            presenter: open.presenter.kind(),
            simd: shell.stage.renderer().simd().name(),
        })
    }
}

struct Shell<'a, G> {
    stage: &'a mut Stage<G>,
    options: Options,
    open: Option<Open>,
    gamepads: Option<Gamepads>,
    failure: Option<Error>,
    held: ModifiersState,
    /// Opened when it is first used. On X11 what was copied lasts only as long as this does.
    clipboard: Option<Clipboard>,
}

struct Open {
    presenter: Presenter,
    window: Arc<Window>,
    pacer: Pacer,
    /// As it was opened, or as the player last made it.
    size: [u32; 2],
    /// What the window was last asked to be.
    is_full_screen: bool,
    /// A frame has been drawn and not yet shown.
    fresh: bool,
    is_covered: bool,
    last_stir: Instant,
    first_shown: Option<Instant>,
    last_frame: Option<Instant>,
    intervals: Vec<Duration>,
    work: Vec<Duration>,
}

impl<G: Game> Shell<'_, G> {
    fn open_window(&self, event_loop: &ActiveEventLoop) -> Result<Open, Error> {
        let picture = self.stage.framebuffer();
        let (width, height) = (picture.width() as u32, picture.height() as u32);
        // A whole number of screen pixels for each of ours, whatever the desktop's scale factor.
        // A small picture is enlarged further, to about 1280 across.
        let monitor = event_loop.primary_monitor().or(event_loop.available_monitors().next());
        let zoom = monitor.as_ref().map_or(2, |monitor| {
            let fits = (monitor.size().width / width).min(monitor.size().height * 9 / 10 / height);
            ((f64::from((1280 / width).max(2)) * monitor.scale_factor()).round() as u32).min(fits).max(1)
        });
        // A size from another monitor, or one too small to find, is passed over.
        let most = monitor.map_or(PhysicalSize::new(0, 0), |monitor| monitor.size());
        let suits = |size: &[u32; 2]| {
            (width / 2..=most.width).contains(&size[0]) && (height / 2..=most.height).contains(&size[1])
        };
        let size = self.stage.host.window_size.filter(suits).unwrap_or([width * zoom, height * zoom]);
        let attributes = Window::default_attributes()
            .with_title(&self.options.title)
            .with_inner_size(PhysicalSize::<u32>::from(size));
        let window =
            Arc::new(event_loop.create_window(attributes).map_err(|error| Error::Window(error.to_string()))?);
        let presenter = Presenter::new(&window, picture, self.options.presenter).map_err(Error::Present)?;
        let (pacer, intervals, work) = (Pacer::new(Instant::now()), Vec::new(), Vec::new());
        Ok(Open {
            presenter,
            window,
            pacer,
            size,
            is_full_screen: false,
            fresh: false,
            is_covered: false,
            last_stir: Instant::now(),
            first_shown: None,
            last_frame: None,
            intervals,
            work,
        })
    }

    fn clipboard(&mut self) -> Option<&mut Clipboard> {
        self.clipboard = self.clipboard.take().or_else(|| Clipboard::new().ok());
        self.clipboard.as_mut()
    }

    fn type_key(&mut self, event: &KeyEvent) {
        // On Windows, AltGr comes as Ctrl and Alt together.
        let is_command = (self.held.control_key() && !self.held.alt_key()) || self.held.super_key();
        let text = event.text.as_deref().unwrap_or_default();
        // A layout with no V pastes with the key in its place.
        let is_v =
            text.eq_ignore_ascii_case("v") || (!text.is_ascii() && event.physical_key == KeyCode::KeyV);
        if (is_command && is_v) || (self.held.shift_key() && event.physical_key == KeyCode::Insert) {
            let pasted = self.clipboard().and_then(|clipboard| clipboard.get_text().ok()).unwrap_or_default();
            self.stage.input.type_text(&pasted.replace(char::is_control, " "));
        } else {
            self.stage.input.type_text(if is_command && text == "\u{8}" { "\u{18}" } else { text });
        }
    }

    fn key(&mut self, event: &KeyEvent, is_synthetic: bool) {
        if event.state.is_pressed() && !is_synthetic {
            self.type_key(event);
        }
        let PhysicalKey::Code(code) = event.physical_key else { return };
        let is_press = event.state.is_pressed() && !event.repeat && !is_synthetic;
        if code == KeyCode::F11 || (code == KeyCode::Enter && self.held.alt_key() && event.state.is_pressed())
        {
            if let Some(open) = self.open.as_mut().filter(|_| is_press) {
                // The desktop has its own ways in and out of full screen.
                open.is_full_screen = open.window.fullscreen().is_some();
                self.stage.host.full_screen = !open.is_full_screen;
            }
        } else if let Some(key) = Key::from_code(code) {
            let keys = &mut self.stage.input.keys;
            match () {
                () if is_press => keys.press(key),
                () if event.state.is_pressed() => keys.hold(key),
                () => keys.release(key),
            }
        }
    }

    fn resized(&mut self, size: [u32; 2]) {
        let is_plain = |open: &&mut Open| {
            !open.is_full_screen && open.window.fullscreen().is_none() && !open.window.is_maximized()
        };
        if let Some(open) =
            self.open.as_mut().filter(|open| open.size != size && !size.contains(&0)).filter(is_plain)
        {
            (open.size, self.stage.host.window_size) = (size, Some(size));
        }
    }

    fn point(&mut self, position: PhysicalPosition<f64>) {
        let Some(open) = &self.open else { return };
        let placement =
            Placement::new(self.stage.framebuffer(), open.window.inner_size(), self.stage.host.stretches);
        self.stage.input.mouse.move_to(placement.pixel_at(IVec2::new(position.x as i32, position.y as i32)));
    }

    fn click(&mut self, button: MouseButton, is_down: bool) {
        let click = match button {
            MouseButton::Left => Click::Left,
            MouseButton::Right => Click::Right,
            MouseButton::Middle => Click::Middle,
            _ => return,
        };
        self.stage.input.mouse.set(click, is_down);
    }
}

impl<G: Game> ApplicationHandler for Shell<'_, G> {
    fn resumed(&mut self, event_loop: &ActiveEventLoop) {
        if self.open.is_some() {
            return;
        }
        match self.open_window(event_loop) {
            Ok(open) => {
                self.stage.input.set_focused(open.window.has_focus());
                self.open = Some(open);
            }
            Err(failure) => {
                self.failure = Some(failure);
                event_loop.exit();
            }
        }
    }

    fn window_event(&mut self, event_loop: &ActiveEventLoop, _: WindowId, event: WindowEvent) {
        // All but the redraws that it asked for itself.
        if let Some(open) =
            self.open.as_mut().filter(|open| !(open.fresh && event == WindowEvent::RedrawRequested))
        {
            open.last_stir = Instant::now();
            open.is_covered =
                if let WindowEvent::Occluded(is_covered) = event { is_covered } else { open.is_covered };
        }
        match event {
            WindowEvent::CloseRequested | WindowEvent::Destroyed => event_loop.exit(),
            WindowEvent::Focused(focused) => self.stage.input.set_focused(focused),
            WindowEvent::ModifiersChanged(modifiers) => self.held = modifiers.state(),
            WindowEvent::KeyboardInput { event, is_synthetic, .. } => self.key(&event, is_synthetic),
            WindowEvent::Resized(size) => self.resized(size.into()),
            WindowEvent::DroppedFile(file) => self.stage.dropped = Some(file),
            WindowEvent::CursorMoved { position, .. } => self.point(position),
            WindowEvent::MouseInput { button, state, .. } => self.click(button, state.is_pressed()),
            WindowEvent::MouseWheel { delta, .. } => self.stage.input.mouse.scroll(match delta {
                MouseScrollDelta::LineDelta(_, up) => -up,
                MouseScrollDelta::PixelDelta(up) => -up.y as f32 / PIXELS_A_NOTCH,
            }),
            WindowEvent::RedrawRequested => {
                // Only new frames are shown, so that a burst of resizes cannot lift the cap.
                let Some(open) = self.open.as_mut().filter(|open| open.fresh && !event_loop.exiting()) else {
                    return;
                };
                open.fresh = false;
                match open.presenter.present(
                    &open.window,
                    self.stage.framebuffer(),
                    self.stage.host.stretches,
                ) {
                    Ok(()) => open.first_shown = open.first_shown.or(Some(Instant::now())),
                    Err(cause) => {
                        self.failure = Some(Error::Present(cause));
                        event_loop.exit();
                    }
                }
            }
            _ => {}
        }
    }

    fn about_to_wait(&mut self, event_loop: &ActiveEventLoop) {
        let Some(open) = &mut self.open else { return };
        let now = Instant::now();
        if let Some(elapsed) = open.pacer.poll(now, self.stage.host.frame_cap) {
            if let Some(gamepads) = &mut self.gamepads {
                gamepads.rumble(&self.stage.host, &self.stage.input.pads);
                gamepads.poll(&mut self.stage.input.pads);
            }
            let is_time_up =
                self.options.quit_after.is_some_and(|limit| now - self.options.launched >= limit);
            let is_hidden = !self.stage.input.is_focused()
                && (open.is_covered || open.window.is_minimized() == Some(true));
            open.last_stir = if self.stage.host.is_still { open.last_stir } else { now };
            let draws = open.first_shown.is_none() || (!is_hidden && now - open.last_stir < SETTLING);
            let flow = if draws { self.stage.frame(elapsed) } else { self.stage.update(elapsed) };
            if flow == Flow::Quit || is_time_up || self.options.interrupted.load(Ordering::Relaxed) {
                event_loop.exit();
            }
            let wanted = self.stage.host.full_screen;
            if std::mem::replace(&mut open.is_full_screen, wanted) != wanted {
                open.window.set_fullscreen(wanted.then_some(Fullscreen::Borderless(None)));
            }
            if self.options.measure {
                open.intervals.extend(open.last_frame.replace(now).map(|last| now - last));
                open.work.extend(draws.then_some(self.stage.meter().last_work));
            }
            if draws {
                open.fresh = true;
                open.window.request_redraw();
            }
        }
        event_loop.set_control_flow(ControlFlow::WaitUntil(open.pacer.due()));
        if let Some(text) = self.stage.host.copied.take() {
            self.clipboard().and_then(|clipboard| clipboard.set_text(text).ok());
        }
    }
}

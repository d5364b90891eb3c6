//! One set of widgets for every screen, worked by keys, pad and mouse.
//!
//! A game has one [`Ui`], which it updates once a frame. A screen keeps a [`Page`], and declares the page's
//! widgets in each update; a widget's call says what the player did to it.
//!
//! ```
//! # use paintkart_engine::ui::{Layout, Page, Ui};
//! # let (mut ui, mut volume) = (Ui::default(), 7);
//! let mut page = Page::new(Layout::column(60, 300, 2));
//!
//! let mut form = page.declare(&mut ui);
//! if let Some(level) = form.slider("Volume", volume, 10) {
//!     volume = level;
//! }
//! let is_done = form.button("Done") | form.back();
//! ```

mod controls;
mod dialog;
mod draw;
mod entry;
mod form;
mod hints;
mod intent;
mod layout;
mod page;
mod shapes;
mod style;
mod text;

pub use self::controls::{Command, MenuControls};
pub use self::dialog::Dialog;
pub use self::form::Form;
pub use self::hints::{Hint, hint_strip};
pub use self::intent::{Hand, MenuEvent, Ui};
pub use self::layout::Layout;
pub use self::page::Page;
pub use self::shapes::{arrow, bar, frame, inset, moved, plate, slant};
pub use self::style::{Style, Words};
pub use self::text::{Align, Fitted, Line, Pen, Written, line, transcribe, wrap};

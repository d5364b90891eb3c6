//! Grids and lists that are longer than the screen.

use blit::DrawList;
use glam::IVec2;
use paintkart_engine::ui::{Layout, Page, Ui};
use paintkart_engine::{Click, Context, FRAME_TIME, Flow, Game, Key, Mixer, Stage};

struct Cards {
    ui: Ui,
    page: Page,
    count: usize,
    chosen: Option<usize>,
}

impl Game for Cards {
    fn update(&mut self, context: &mut Context) -> Flow {
        self.ui.update(context);
        let mut form = self.page.declare(&mut self.ui);
        self.chosen = (0..self.count).filter(|_| form.card()).max();
        Flow::Continue
    }

    fn draw<'a>(&'a self, _: &mut DrawList<'a>) {}
}

/// Two rows show, of cells 100 pixels square.
fn cards(count: usize, columns: usize) -> Stage<Cards> {
    let page = Page::new(Layout { gap: 0, ..Layout::cards(0, IVec2::splat(100), columns, 2) });
    let mut stage =
        Stage::new(Cards { ui: Ui::default(), page, count, chosen: None }, 640, 360, Mixer::silent());
    stage.update(FRAME_TIME);
    stage
}

fn tap(stage: &mut Stage<Cards>, key: Key) -> (usize, usize) {
    stage.input.keys.press(key);
    stage.input.keys.release(key);
    stage.update(FRAME_TIME);
    (stage.game.page.cursor(), stage.game.page.visible().start)
}

#[test]
fn a_grid_scrolls_to_its_cursor_and_wraps_past_a_short_last_row() {
    let mut stage = cards(17, 4);
    let path = [Key::Right, Key::Down, Key::Down, Key::Down, Key::Down, Key::Down, Key::Left, Key::Up];
    assert_eq!(
        path.map(|key| tap(&mut stage, key)),
        [(1, 0), (5, 0), (9, 4), (13, 8), (16, 12), (0, 0), (16, 12), (12, 12)]
    );
}

#[test]
fn a_held_key_stops_at_the_end() {
    let mut stage = cards(6, 1);
    stage.input.keys.press(Key::Down);
    (0..100).for_each(|_| _ = stage.update(FRAME_TIME));
    assert_eq!(stage.game.page.cursor(), 5);
}

#[test]
fn the_wheel_and_the_scroll_bar_bring_more_cards_under_the_mouse() {
    let mut stage = cards(17, 4);
    let click = |stage: &mut Stage<Cards>, x, y| {
        stage.input.mouse.move_to(IVec2::new(x, y));
        stage.input.mouse.set(Click::Left, true);
        stage.update(FRAME_TIME);
        stage.game.chosen
    };
    assert_eq!(
        [click(&mut stage, 250, 150), click(&mut stage, 531, 190), click(&mut stage, 250, 150)],
        [Some(5), None, Some(9)]
    );
    stage.input.mouse.scroll(9.0);
    assert_eq!([click(&mut stage, 250, 150), click(&mut stage, 150, 150)], [None, Some(16)]);
}

#[test]
fn a_page_that_shrinks_keeps_its_cursor_on_a_widget() {
    let mut stage = cards(17, 4);
    tap(&mut stage, Key::Left);
    stage.game.count = 2;
    stage.update(FRAME_TIME);
    assert_eq!((tap(&mut stage, Key::Enter), stage.game.chosen), ((1, 0), Some(1)));
}

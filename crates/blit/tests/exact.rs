//! Holds every vector path to the reference, and the reference to known pictures.

use fastrand::Rng;
use paintkart_blit::*;

const RED: Color = Color::rgb(255, 0, 0);
const BLUE: Color = Color::rgb(0, 0, 255);

fn any_color(rng: &mut Rng) -> Color {
    Color::rgba(rng.u8(..), rng.u8(..), rng.u8(..), rng.u8(..))
}

fn any_sprite(rng: &mut Rng) -> Sprite {
    let (width, height, kind, margin) = (rng.usize(0..70), rng.usize(0..70), rng.u8(0..3), rng.usize(0..3));
    Sprite::from_fn(width, height, |x, y| match kind {
        _ if x < margin || y < margin => Color::CLEAR,
        0 => Color::hex(rng.u32(..)),
        1 if rng.bool() => Color::hex(rng.u32(..)),
        1 => Color::CLEAR,
        _ => any_color(rng),
    })
}

fn any_place(rng: &mut Rng, side: usize) -> i32 {
    match rng.u8(0..20) {
        0 => rng.choice([i32::MIN, i32::MAX, i32::MAX - 5, -100_000]).unwrap(),
        _ => rng.i32(-70..side as i32 + 10),
    }
}

fn any_number(rng: &mut Rng, low: f32, high: f32) -> f32 {
    match rng.u8(0..30) {
        0 => rng.choice([f32::NAN, f32::INFINITY, 0.0, 1e-4, 1e-30, 1e30, -1e9, 5000.0]).unwrap(),
        1..8 => (low + rng.f32() * (high - low)).round(),
        _ => low + rng.f32() * (high - low),
    }
}

fn any_list<'a>(
    rng: &mut Rng,
    sprites: &'a [Sprite],
    width: usize,
    height: usize,
    most: usize,
) -> DrawList<'a> {
    let mut list = DrawList::new();
    for _ in 0..rng.usize(most / 2..most) {
        let sprite = &sprites[rng.usize(..sprites.len())];
        let (x, y) = (any_place(rng, width), any_place(rng, height));
        let tint = if rng.bool() { Color::WHITE } else { any_color(rng) };
        list.set_z(rng.i32(-2..3));
        match rng.u8(0..20) {
            0 => list.background(sprite, x, y),
            1..4 => list.rect(Rect::new(x, y, any_place(rng, 80), any_place(rng, 80)), tint),
            4..12 => list.tinted(sprite, x, y, tint),
            _ => {
                let transform = Transform {
                    position: [any_number(rng, 0.0, width as f32), any_number(rng, 0.0, height as f32)],
                    origin: [any_number(rng, 0.0, 40.0), any_number(rng, 0.0, 40.0)],
                    angle: if rng.bool() { any_number(rng, -7.0, 7.0) } else { 0.0 },
                    scale: [any_number(rng, -3.0, 3.0), any_number(rng, -3.0, 3.0)],
                };
                list.transformed(sprite, transform, tint);
            }
        }
    }
    list
}

fn check_random_list(seed: u64, width: usize, height: usize, most: usize) {
    let mut rng = Rng::with_seed(seed);
    let sprites: Vec<_> = (0..6).map(|_| any_sprite(&mut rng)).collect();
    let list = any_list(&mut rng, &sprites, width, height, most);
    let (skipped, stride) = (rng.usize(0..16), width + rng.usize(0..5));
    let before: Vec<u32> = (0..skipped + stride * height).map(|_| any_color(&mut rng).bits()).collect();

    let mut expected = before.clone();
    reference::render(&list, &mut Canvas::new(&mut expected[skipped..], width, height, stride).unwrap());
    for simd in Simd::available() {
        for mut renderer in
            [Renderer::new().with_simd(simd), Renderer::new().with_simd(simd).single_threaded()]
        {
            let mut actual = before.clone();
            renderer.render(&list, &mut Canvas::new(&mut actual[skipped..], width, height, stride).unwrap());
            let wrong = expected.iter().zip(&actual).position(|(a, b)| a != b);
            assert_eq!(wrong, None, "seed {seed}, {}", simd.name());
        }
    }
}

#[test]
fn random_lists_match_the_reference() {
    for seed in 0..1500 {
        check_random_list(seed, seed as usize % 131, seed as usize % 83, 16);
    }
}

#[test]
fn lists_large_enough_for_threads_match_the_reference() {
    for seed in 0..3 {
        check_random_list(seed, 900, 500, 600);
    }
}

#[test]
fn every_alpha_over_every_shade_matches_the_reference() {
    let alphas = Sprite::from_fn(256, 256, |x, _| Color::rgba(255, 0, 77, x as u8));
    let shades = Sprite::from_fn(256, 256, |_, y| Color::rgb(y as u8, y as u8, 255 - y as u8));
    let mut list = DrawList::new();
    list.sprite(&shades, 0, 0);
    list.sprite(&alphas, 0, 0);
    let mut expected = Framebuffer::new(256, 256);
    reference::render(&list, &mut expected.canvas());
    for simd in Simd::available() {
        let mut actual = Framebuffer::new(256, 256);
        Renderer::new().with_simd(simd).render(&list, &mut actual.canvas());
        assert!(actual == expected, "{}", simd.name());
    }
}

/// The list drawn on black, as rows of `R`, `B` and `.`.
fn picture(list: &DrawList, width: usize, height: usize) -> Vec<String> {
    let mut frame = Framebuffer::new(width, height);
    Renderer::new().render(list, &mut frame.canvas());
    let letter = |color| match color {
        RED => 'R',
        BLUE => 'B',
        _ => '.',
    };
    (0..height).map(|y| (0..width).map(|x| letter(frame.pixel(x, y))).collect()).collect()
}

fn red_then_blue() -> Sprite {
    Sprite::from_fn(3, 1, |x, _| [Color::CLEAR, RED, BLUE][x])
}

#[test]
fn higher_z_is_in_front_and_equal_z_keeps_its_order() {
    let mut list = DrawList::new();
    list.set_z(1);
    list.rect(Rect::new(0, 0, 1, 1), RED);
    list.set_z(0);
    list.clear(BLUE);
    list.rect(Rect::new(2, 0, 1, 1), RED);
    assert_eq!(picture(&list, 3, 1), ["RBR"]);
}

#[test]
fn a_background_scrolls_and_wraps() {
    let sprite = red_then_blue();
    let mut list = DrawList::new();
    list.background(&sprite, -1, 7);
    assert_eq!(picture(&list, 7, 2), ["B.RB.RB", "B.RB.RB"]);
}

#[test]
fn a_sprite_turns_clockwise_about_its_origin() {
    let sprite = red_then_blue();
    let angle = std::f32::consts::FRAC_PI_2;
    let mut list = DrawList::new();
    list.transformed(
        &sprite,
        Transform { position: [2.0, 0.0], origin: [1.0, 0.0], angle, scale: [2.0, 1.0] },
        Color::WHITE,
    );
    assert_eq!(picture(&list, 3, 5), [".R.", ".R.", ".B.", ".B.", "..."]);
}

#[test]
fn half_transparent_white_over_black_is_mid_grey() {
    assert_eq!(Color::rgba(255, 255, 255, 128).over(Color::BLACK), Color::rgb(128, 128, 128));
}

#[test]
fn text_is_spaced_measured_and_falls_back_to_a_question_mark() {
    let block = |width, color| Sprite::from_fn(width, 1, |_, _| color);
    let font = Font::new([('a', block(2, RED)), ('?', block(1, BLUE))], 1, 2);
    let mut list = DrawList::new();
    list.text(&font, "aЖa\na", 0, 0, Color::WHITE);
    assert_eq!(picture(&list, 7, 3), ["RR.B.RR", ".......", "RR....."]);
    assert_eq!(font.width("aЖa\na"), 7);
}

#[test]
fn a_buffer_that_does_not_fit_is_refused() {
    assert_eq!(Canvas::new(&mut [0; 10], 4, 3, 4).err(), Some(SizeError::TooShort { len: 10, needed: 12 }));
    assert_eq!(Canvas::new(&mut [0; 10], 4, 1, 3).err(), Some(SizeError::Stride { stride: 3, width: 4 }));
    assert!(Sprite::from_rgba(2, 2, &[0; 15]).is_err());
}

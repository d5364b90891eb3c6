//! Holds every vector path to the reference, and the reference to known pictures.

use fastrand::Rng;
use paintkart_blit::*;

const RED: Color = Color::rgb(255, 0, 0);
const BLUE: Color = Color::rgb(0, 0, 255);

fn any_color(rng: &mut Rng) -> Color {
    Color::rgba(rng.u8(..), rng.u8(..), rng.u8(..), rng.u8(..))
}

fn any_sprite(rng: &mut Rng) -> Sprite {
    let (width, height, kind, margin) = (rng.usize(0..70), rng.usize(0..70), rng.u8(0..5), rng.usize(0..3));
    // With clear, these are either side of the limits for each way of storing a sprite.
    let colours = rng.choice([1, 7, 8, 15, 16, 31, 32, 63, 64, 255, 256, u32::MAX]).unwrap();
    let opaque = |rng: &mut Rng| Color::hex(rng.u32(..colours).wrapping_mul(0x9e37_79b9));
    let sprite = Sprite::from_fn(width, height, |x, y| {
        let from_middle = (2.0 * x as f32 / width as f32 - 1.0).hypot(2.0 * y as f32 / height as f32 - 1.0);
        match kind {
            _ if x < margin || y < margin => Color::CLEAR,
            0 => opaque(rng),
            1 if rng.bool() => opaque(rng),
            2 | 3 if from_middle < 0.8 => opaque(rng),
            1 | 2 => Color::CLEAR,
            3 if from_middle > 1.0 => Color::CLEAR,
            _ if colours < 255 => opaque(rng).faded(rng.u8(..8) * 36),
            _ => any_color(rng),
        }
    });
    if rng.u8(..3) == 0 { sprite.compact() } else { sprite }
}

#[test]
fn a_compact_sprite_keeps_every_pixel_however_many_colours_it_has() {
    for colours in [1, 15, 16, 17, 254, 255, 256, 257, 900] {
        let colour = |x: usize, y: usize| Color::hex(((y * 30 + x) % colours) as u32);
        let sprite = Sprite::from_fn(30, 30, colour).compact();
        let (mut list, mut frame) = (DrawList::new(), Framebuffer::new(30, 30));
        list.sprite(&sprite, 0, 0);
        Renderer::new().render(&list, &mut frame.canvas());
        assert!(frame == Framebuffer::from_fn(30, 30, colour), "{colours} colours");
    }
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
    (sprites, texture): &'a (Vec<Sprite>, Texture),
    width: usize,
    height: usize,
    most: usize,
) -> DrawList<'a> {
    // A background hides so much that most lists must do without.
    let (mut list, is_wide_allowed) = (DrawList::new(), most < 100 && rng.bool());
    let is_in_order = rng.u8(..4) == 0;
    for _ in 0..rng.usize(most / 2..most) {
        let sprite = &sprites[rng.usize(..sprites.len())];
        let (x, y) = (any_place(rng, width), any_place(rng, height));
        let tint = match rng.u8(0..8) {
            0 => any_color(rng),
            1 => any_color(rng).additive(),
            2 => Color::hex(rng.u32(..)),
            _ => Color::WHITE,
        };
        let rect = Rect::new(x, y, any_place(rng, 80), any_place(rng, 80));
        let clip = Rect::new(
            any_place(rng, width / 2),
            any_place(rng, height / 2),
            rng.i32(0..200),
            rng.i32(0..200),
        );
        list.set_clip(if rng.u8(0..4) == 0 { clip } else { Rect::ALL });
        list.set_z(if is_in_order { 0 } else { rng.i32(-2..3) });
        match rng.u8(0..60) {
            0 if is_wide_allowed => list.background(sprite, x, y),
            1 if is_wide_allowed => {
                let mut number = || any_number(rng, -20.0, 100.0);
                let (eye, vanishing_point) = ([number(), number()], [number(), number()]);
                list.tinted_floor(
                    texture,
                    Floor { eye, height: number(), angle: number(), vanishing_point, focal_length: number() },
                    tint,
                );
            }
            2..5 => list.rect(rect, tint),
            5 => list.rect_outline(rect, rng.u16(0..9), tint),
            6 => list.ellipse(rect, tint),
            7 => list.ellipse_outline(rect, rng.u16(0..9), tint),
            8 | 9 => list.line([x, y], [any_place(rng, width), any_place(rng, height)], tint),
            10 | 11 => list.flipped(
                sprite,
                x,
                y,
                rng.choice([Flip::LeftToRight, Flip::TopToBottom, Flip::Both]).unwrap(),
                tint,
            ),
            12..15 => {
                let mut edge =
                    || [width, height, height].map(|side| any_number(rng, -20.0, side as f32 + 20.0));
                list.slab(edge(), edge(), tint);
            }
            15..35 => list.tinted(sprite, x, y, tint),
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
    let (sides, has_holes) = ([1 << rng.u8(0..7), 1 << rng.u8(0..7)], rng.bool());
    let texel = |_, _| if has_holes { any_color(&mut rng) } else { Color::hex(rng.u32(..)) };
    let texture = Texture::from_fn(sides[0], sides[1], texel).unwrap();
    let art = (sprites, texture);
    let list = any_list(&mut rng, &art, width, height, most);
    let (skipped, stride) = (rng.usize(0..16), width + rng.usize(0..5));
    let before: Vec<u32> = (0..skipped + stride * height).map(|_| any_color(&mut rng).bits()).collect();

    let mut expected = before.clone();
    reference::render(&list, &mut Canvas::new(&mut expected[skipped..], width, height, stride).unwrap());
    for simd in Simd::available() {
        let usual = || Renderer::new().with_simd(simd);
        let own_threads = (most > 1000).then(|| usual().with_threads(3));
        for mut renderer in [usual(), usual().with_threads(1)].into_iter().chain(own_threads) {
            let mut actual = before.clone();
            renderer.render(&list, &mut Canvas::new(&mut actual[skipped..], width, height, stride).unwrap());
            let wrong = expected.iter().zip(&actual).position(|(a, b)| a != b);
            assert_eq!(wrong, None, "seed {seed}, {}", simd.name());
        }
    }
}

/// `LISTS=1000000 cargo test` runs a longer sweep, and a small number suits an emulator.
fn lists() -> u64 {
    std::env::var("LISTS").map_or(3000, |lists| lists.parse().unwrap())
}

#[test]
fn random_lists_match_the_reference() {
    println!("checking {:?}", Simd::available().map(Simd::name).collect::<Vec<_>>());
    for seed in 0..lists() {
        check_random_list(seed, seed as usize % 131, seed as usize % 83, [4, 16, 90][seed as usize % 3]);
    }
}

#[test]
fn lists_large_enough_for_threads_match_the_reference() {
    for seed in 0..lists().div_ceil(1000).min(20) {
        check_random_list(seed, 1300, 700, 1500);
    }
}

#[test]
fn every_alpha_over_every_shade_matches_the_reference() {
    let alphas = Sprite::from_fn(256, 256, |x, _| Color::rgba(255, 0, 77, x as u8));
    let shades = Sprite::from_fn(256, 256, |_, y| Color::rgb(y as u8, y as u8, 255 - y as u8));
    let mut list = DrawList::new();
    list.sprite(&shades, 0, 0);
    list.sprite(&alphas, 0, 0);
    assert_matches_the_reference(&list, 256, 256);
}

fn assert_matches_the_reference(list: &DrawList, width: usize, height: usize) {
    let mut expected = Framebuffer::new(width, height);
    reference::render(list, &mut expected.canvas());
    for simd in Simd::available() {
        let mut actual = Framebuffer::new(width, height);
        Renderer::new().with_simd(simd).render(list, &mut actual.canvas());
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
fn a_picture_pasted_into_a_texture_wraps_round_its_edges() {
    let picture = Framebuffer::from_fn(5, 11, |x, y| Color::rgb(x as u8 + 1, y as u8, 0));
    let mut texture = Texture::from_fn(8, 16, |_, _| BLUE).unwrap();
    texture.paste(&picture, 6, 13);
    for (x, y) in (0..8).flat_map(|x| (0..16).map(move |y| (x, y))) {
        assert_eq!(texture.pixel(6 + x, 13 + y), if x < 5 && y < 11 { picture.pixel(x, y) } else { BLUE });
    }
}

#[test]
fn slabs_that_share_an_edge_fit_together() {
    let mut list = DrawList::new();
    list.slab([0.0, 0.0, 4.0], [2.4, 1.2, 4.0], RED);
    list.slab([2.4, 1.2, 4.0], [6.0, 1.2, 1.9], BLUE);
    assert_eq!(picture(&list, 7, 5), ["R......", "RRBBBB.", "RRBBB..", "RRB....", "......."]);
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
    assert!(Sheet::rgba(2, 2, &[0; 15]).is_err());
    assert_eq!(Texture::from_fn(3, 4, |_, _| RED).err(), Some(SizeError::NotPowerOfTwo(3, 4)));
}

#[test]
fn upscaling_matches_the_reference_at_any_factor_and_fit() {
    for seed in 0..lists() / 5 {
        let mut rng = Rng::with_seed(seed);
        let picture = Framebuffer::from_fn(rng.usize(0..60), rng.usize(0..40), |_, _| any_color(&mut rng));
        let factor =
            if rng.bool() { rng.usize(0..5) } else { rng.choice([6, 7, 16, 17, usize::MAX]).unwrap() };
        let (width, height, spare) = (rng.usize(0..300), rng.usize(0..140), rng.usize(0..3));
        let draw = |upscale: &dyn Fn(&mut Canvas)| {
            let mut pixels = vec![7; (width + spare) * height];
            upscale(&mut Canvas::new(&mut pixels, width, height, width + spare).unwrap());
            pixels
        };
        let expected = draw(&|canvas| reference::upscale(&picture, factor, canvas));
        let mut swapped = picture.clone();
        for pixel in swapped.pixels_mut() {
            let [red, green, blue, _] = pixel.to_le_bytes();
            *pixel = u32::from_be_bytes([0, red, green, blue]);
        }
        let on_a_window = draw(&|canvas| reference::upscale(&swapped, factor, canvas));
        for renderer in Simd::available().map(|simd| Renderer::new().with_simd(simd)) {
            assert!(draw(&|canvas| renderer.upscale(&picture, factor, canvas)) == expected, "seed {seed}");
            assert!(
                draw(&|canvas| renderer.upscale_to_xrgb(&picture, factor, canvas)) == on_a_window,
                "seed {seed}"
            );
        }
    }
}

#[test]
fn part_of_a_frame_redrawn_alone_matches_the_whole() {
    for seed in 0..lists() / 10 {
        let mut rng = Rng::with_seed(seed);
        let art = (
            (0..6).map(|_| any_sprite(&mut rng)).collect(),
            Texture::from_fn(8, 8, |_, _| any_color(&mut rng)).unwrap(),
        );
        let list = any_list(&mut rng, &art, 150, 100, 60);
        let part = Rect::new(rng.i32(-10..150), rng.i32(-10..100), rng.i32(0..150), rng.i32(0..100));
        let (mut whole, mut alone) = (Framebuffer::new(150, 100), Framebuffer::new(150, 100));
        reference::render(&list, &mut whole.canvas());
        Renderer::new().render_within(&list, &mut alone.canvas(), part);
        let expected =
            |x, y| if part.contains(x as i32, y as i32) { whole.pixel(x, y) } else { Color::BLACK };
        assert!(alone == Framebuffer::from_fn(150, 100, expected), "seed {seed}");
    }
}

#[test]
fn overlap_is_exact_to_the_pixel() {
    let mut outcomes = [0; 2];
    for seed in 0..lists() {
        let mut rng = Rng::with_seed(seed);
        let (a, b) = (any_sprite(&mut rng), any_sprite(&mut rng));
        let (x, y) = (rng.i32(-70..70), rng.i32(-70..70));
        let both = |at: i32| {
            a.pixel(at % 70, at / 70) != Color::CLEAR && b.pixel(at % 70 - x, at / 70 - y) != Color::CLEAR
        };
        let expected = (0..70 * 70).any(both);
        assert_eq!((a.overlaps(&b, x, y), b.overlaps(&a, -x, -y)), (expected, expected), "seed {seed}");
        assert!(!a.overlaps(&b, i32::MAX, y) && !a.overlaps(&b, x, i32::MIN));
        outcomes[usize::from(expected)] += 1;
    }
    assert!(outcomes.iter().all(|&count| count > lists() / 20), "{outcomes:?}");
}

#[test]
fn the_largest_sprites_and_canvases_match_the_reference() {
    let mut rng = Rng::with_seed(0);
    for (width, height) in [(MAX_SIDE, 9), (9, MAX_SIDE)] {
        let sprite = Sprite::from_fn(width, height, |_, _| Color::hex(rng.u32(..)));
        let mut list = DrawList::new();
        for _ in 0..lists().div_ceil(200).min(40) {
            let (position, origin) = (
                [rng.f32() * width as f32, rng.f32() * height as f32],
                [width as f32 / 2.0, height as f32 / 2.0],
            );
            let scale = [(); 2].map(|()| rng.choice([1.0, -1.0, 0.51, 0.001, 3000.0, 1.37]).unwrap());
            let angle = rng.choice([0.0, 1e-4, 1.0, std::f32::consts::FRAC_PI_2]).unwrap();
            list.transformed(
                &sprite,
                Transform { position, origin, angle, scale },
                Color::WHITE.faded(rng.choice([255, 100]).unwrap()),
            );
        }
        assert_matches_the_reference(&list, width, height);
    }
}

#[test]
fn shapes_cover_the_pixels_that_they_should() {
    let mut list = DrawList::new();
    list.ellipse(Rect::new(0, 0, 7, 5), BLUE);
    list.ellipse_outline(Rect::new(0, 0, 7, 5), 1, RED);
    list.rect_outline(Rect::new(8, 0, 4, 5), 1, RED);
    list.line([19, 0], [13, 3], BLUE);
    list.line([21, 0], [21, 4], RED);
    let expected = [
        ".RRRRR..RRRR......BB.R",
        "RRBBBRR.R..R....BB...R",
        "RBBBBBR.R..R..BB.....R",
        "RRBBBRR.R..R.B.......R",
        ".RRRRR..RRRR.........R",
    ];
    assert_eq!(picture(&list, 22, 5), expected);
}

#[test]
fn an_outline_covers_each_pixel_once_however_thick_it_is() {
    let light = Color::rgb(100, 0, 0).additive();
    for (width, height, thickness) in (0..343).map(|case| (case % 7, case / 7 % 7, case / 49)) {
        let (mut list, mut drawn) = (DrawList::new(), Framebuffer::new(8, 8));
        list.rect_outline(Rect::new(1, 1, width, height), thickness as u16, light);
        Renderer::new().render(&list, &mut drawn.canvas());
        let wanted = Framebuffer::from_fn(8, 8, |x, y| {
            let depth = (x as i32).min(y as i32).min(width + 1 - x as i32).min(height + 1 - y as i32);
            if (1..=thickness).contains(&depth) { light.over(Color::BLACK) } else { Color::BLACK }
        });
        assert_eq!(drawn.pixels(), wanted.pixels(), "{width}x{height}, {thickness} thick");
    }
}

#[test]
fn parts_that_are_drawn_in_parallel_keep_their_order_and_their_clips_to_themselves() {
    let mut list = DrawList::new();
    for _ in 0..2 {
        list = list.recycle();
        list.set_clip(Rect::new(0, 0, 6, 1));
        list.clear(BLUE);
        list.each_in_parallel(&[(1, RED), (2, BLUE), (3, RED), (4, BLUE)], |list, &(left, color)| {
            list.rect(Rect::new(left, 0, 9, 1), color);
            list.set_clip(Rect::default());
        });
        list.rect(Rect::new(5, 0, 9, 1), RED);
        assert_eq!(picture(&list, 7, 1), ["BRBRBR."]);
    }
}

#[test]
fn a_keyed_sheet_is_cut_into_frames_that_flip_and_clip() {
    let bytes = [[255, 0, 0], [0, 0, 255], [9, 9, 9], [0, 0, 255], [9, 9, 9], [9, 9, 9]].concat();
    let frames = Sheet::rgb(6, 1, &bytes).unwrap().with_key(Color::rgb(9, 9, 9)).frames(3, 1);
    let mut list = DrawList::new();
    list.sprite(&frames[0], 0, 0);
    list.flipped(&frames[0], 3, 0, Flip::LeftToRight, Color::WHITE);
    list.flipped(&frames[1], 0, 1, Flip::Both, Color::WHITE);
    list.set_clip(Rect::new(0, 0, 4, 2));
    list.sprite(&frames[0], 3, 1);
    assert_eq!((frames.len(), picture(&list, 6, 2)), (2, vec!["RB..BR".into(), "..BR..".into()]));
}

#[test]
fn light_adds_and_saturates() {
    let light = Color::rgb(100, 200, 0).times(Color::WHITE.additive());
    assert_eq!(light.over(Color::rgb(50, 100, 7)), Color::rgb(150, 255, 7));
}

#[test]
fn channels_multiply_to_within_half_a_step() {
    for (a, b) in (0..=255).flat_map(|a| (0..=255).map(move |b| (a, b))) {
        let product = f32::from(Color::rgb(a, 0, 0).faded(b).channels()[0]);
        assert!((product - f32::from(a) * f32::from(b) / 255.0).abs() < 0.51, "{a} by {b}");
    }
}

#[test]
fn a_floor_narrows_towards_the_horizon() {
    // A red stripe, four texels wide, runs away from the camera.
    let texture = Texture::from_fn(64, 64, |_, y| if (30..34).contains(&y) { RED } else { BLUE }).unwrap();
    let mut list = DrawList::new();
    list.floor(
        &texture,
        Floor { eye: [0.0, 32.0], height: 2.0, angle: 0.0, vanishing_point: [4.0, 0.8], focal_length: 4.0 },
    );
    assert_eq!(picture(&list, 8, 4), ["........", "BBBRRBBB", "BBRRRRBB", "BRRRRRRB"]);
}

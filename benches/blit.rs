//! `cargo bench`: the same table as `paintkart bench`.

use bench::{Contender, Effort, Limit, Ours, Scene, Size};

fn main() {
    let contenders: [Box<dyn Contender>; 3] =
        [Box::new(Ours::new(blit::Simd::best(), 1)), Box::new(Limit::Memcpy), Box::new(Limit::Fill)];
    let results = bench::run(&Scene::standard(&Size::STANDARD), &contenders, Effort::FULL);
    print!("{}", bench::limit_table(&results.rows));
    assert!(results.wrong_pictures.is_empty(), "{:?}", results.wrong_pictures);
}

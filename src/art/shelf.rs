//! Shares what is in use, and forgets what is not.

use std::sync::{Arc, Mutex, Weak};

pub struct Shelf<K, V>(Mutex<Vec<(K, Weak<V>)>>);

impl<K: PartialEq, V> Shelf<K, V> {
    pub const fn new() -> Self {
        Self(Mutex::new(Vec::new()))
    }

    pub fn get(&self, key: K, load: impl FnOnce() -> V) -> Arc<V> {
        let items = || self.0.lock().expect("nothing panics while it holds the shelf");
        let held = items().iter().filter(|item| item.0 == key).find_map(|item| item.1.upgrade());
        held.unwrap_or_else(|| {
            // Loaded with the shelf let go of, so that several can load at once.
            let value = Arc::new(load());
            let mut items = items();
            items.retain(|item| item.1.strong_count() > 0);
            items.push((key, Arc::downgrade(&value)));
            value
        })
    }
}

//! Which keys or buttons do what, where the player may change it.

use std::collections::BTreeMap;
use std::fmt::Debug;

use serde::{Deserialize, Serialize};

const MOST_FOR_AN_ACTION: usize = 4;

/// A set of actions that controls of type `C` can be bound to.
pub trait Bindable<C: 'static>: Copy + Ord + Debug + 'static {
    const ACTIONS: &[Self];
    /// Controls that have another job at the same time, and cannot be bound.
    const RESERVED: &[C] = &[];
}

/// Every action has one control at least, and no control does two things.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Scheme<A: Ord, C>(BTreeMap<A, Vec<C>>);

impl<A: Bindable<C>, C: Copy + PartialEq + Debug + 'static> Scheme<A, C> {
    /// In the order of [`Bindable::ACTIONS`].
    pub fn new(controls: &[&[C]]) -> Self {
        Self(A::ACTIONS.iter().zip(controls).map(|(&action, controls)| (action, controls.to_vec())).collect())
    }

    pub fn of(&self, action: A) -> &[C] {
        self.0.get(&action).map_or(&[], Vec::as_slice)
    }

    pub fn action_of(&self, control: C) -> Option<A> {
        A::ACTIONS.iter().copied().find(|&action| self.of(action).contains(&control))
    }

    /// Makes a control the action's only one. An action whose first control it was gets the old one in exchange.
    pub fn bind(&mut self, action: A, control: C) {
        if !A::RESERVED.contains(&control) {
            let old = self.of(action)[0];
            self.take(control, old);
            self.0.insert(action, vec![control]);
        }
    }

    /// Unbinds a control. Where it came first `spare` takes its place, since the others may be keys that the player
    /// does not have.
    pub fn take(&mut self, control: C, spare: C) {
        for controls in self.0.values_mut() {
            if controls.first() == Some(&control) {
                controls[0] = spare;
            }
            controls.retain(|&other| other != control);
        }
    }

    /// Checks schemes from a file that are in use at the same time.
    pub fn check(schemes: &[&Self]) -> Result<(), String> {
        let mut seen = Vec::new();
        for scheme in schemes {
            for &action in A::ACTIONS {
                if !(1..=MOST_FOR_AN_ACTION).contains(&scheme.of(action).len()) {
                    return Err(format!("{action:?} needs from 1 to {MOST_FOR_AN_ACTION} controls"));
                }
                for control in scheme.of(action) {
                    if A::RESERVED.contains(control) || seen.contains(control) {
                        return Err(format!("{control:?} cannot be bound to {action:?}: it has another job"));
                    }
                    seen.push(*control);
                }
            }
        }
        Ok(())
    }
}

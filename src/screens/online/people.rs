//! The others in the room, to mute or to kick.

use blit::DrawList;
use engine::Context;
use engine::ui::{Dialog, Fitted, Layout, Page};

use crate::art::ART;
use crate::content::TEXT;
use crate::net::protocol::{Ask, MemberId};
use crate::screens::{Next, Screen, Shared, chrome};

pub struct People {
    page: Page,
    /// It names the member, so that it acts on no other if the list changes under it.
    question: Option<(MemberId, Dialog)>,
}

impl People {
    pub(super) fn new() -> Self {
        Self { page: Page::new(Layout::column(46, 440, 12)), question: None }
    }
}

impl Screen for People {
    fn update(&mut self, shared: &mut Shared, _: &mut Context) -> Next {
        let (Some(session), text) = (&mut shared.network.session, &TEXT.online) else { return Next::Back };
        if let Some((id, dialog)) = &mut self.question {
            let answer = dialog.ask(&mut shared.ui);
            match answer.flatten() {
                Some(0) if session.muted.contains(id) => session.muted.retain(|muted| muted != id),
                Some(0) => session.muted.push(*id),
                Some(_) => session.ask(Ask::Kick(*id)),
                None => {}
            }
            self.question.take_if(|_| answer.is_some());
        }
        let mut form = self.page.declare(&mut shared.ui);
        for member in session.lobby.members.iter().filter(|member| !session.is_own(member)) {
            let is_muted = session.muted.contains(&member.id);
            let mark = if is_muted { &*text.muted } else { "" };
            if form.button(format_args!("{} {mark}", Fitted(&member.name, &ART.style.large, 320))) {
                let answers = [&*text.mute[usize::from(is_muted)], &text.kick];
                let answers = &answers[..if session.owns_the_room() { 2 } else { 1 }];
                self.question =
                    Some((member.id, Dialog::new(&ART.style, &member.name, &text.people_note, answers)));
            }
        }
        if form.back() { Next::Back } else { Next::Stay }
    }

    fn draw<'a>(&'a self, list: &mut DrawList<'a>, _: &Shared) {
        chrome::banner(list, &TEXT.online.people);
        match &self.question {
            Some((_, dialog)) => dialog.draw(list, &ART.style),
            None => self.page.draw(list, &ART.style),
        }
        if self.page.visible().is_empty() {
            chrome::caption(list, 160, &TEXT.online.alone);
        }
    }
}

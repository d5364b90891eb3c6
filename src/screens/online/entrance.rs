//! The way online: host a game, join one by its invite or from the local network, or see the rankings.

use blit::DrawList;
use engine::Context;
use engine::ui::{Fitted, Layout, Page};

use super::RankingsScreen;
use crate::art::ART;
use crate::content::TEXT;
use crate::net::discovery::Browser;
use crate::net::protocol::{Choice, Entry};
use crate::net::{Denial, Invite, Label};
use crate::screens::{Next, Screen, Shared, Title, chrome};
use crate::store::LONGEST_NAME;

const WIDTH: i32 = 520;
const LONGEST_INVITE: usize = 200;

pub struct Entrance {
    page: Page,
    watches: bool,
    /// The local network is asked only while this screen is open.
    browser: Option<Browser>,
}

impl Entrance {
    pub(in crate::screens) fn new(shared: &mut Shared) -> Self {
        shared.network.came_by_the_entrance = true;
        let browser = shared.network.reaches_the_lan.then(Browser::new).flatten();
        Self { page: Page::new(Layout::column(46, WIDTH, 12)), watches: false, browser }
    }
}

impl Screen for Entrance {
    fn update(&mut self, shared: &mut Shared, _: &mut Context) -> Next {
        let (text, Shared { ui, settings, online, network, warnings, .. }) = (&TEXT.online, &mut *shared);
        let mut form = self.page.declare(ui);
        let hosts = cfg!(feature = "server") && form.button(&text.host);
        form.note(&text.host_note);
        let typed = form.field(&text.join_by_invite, &online.invite, LONGEST_INVITE);
        form.note(&text.invite_note);
        let mut joins = typed.as_deref().filter(|typed| !typed.is_empty()).map(str::parse::<Invite>);
        online.set(typed, |all| &mut all.invite);
        settings.set(form.field(&TEXT.options.name, &settings.name, LONGEST_NAME), |all| &mut all.name);
        online.set(form.field(&text.room, &online.room, Label::MOST), |all| &mut all.room);
        form.note(&text.room_note);
        network.password =
            form.field(&text.password, &network.password, Label::MOST).unwrap_or(network.password.clone());
        form.note(&text.password_note);
        self.watches = form.toggle(&text.watch, self.watches).unwrap_or(self.watches);

        let picked = form.field(&text.ranking_server, &online.ranking_server, LONGEST_INVITE);
        form.note(&text.ranking_server_note);
        match picked.filter(|picked| *picked != online.ranking_server) {
            Some(picked) if !picked.is_empty() && picked.parse::<Invite>().is_err() => {
                warnings.warn(&text.title, &Denial::BadInvite.to_string())
            }
            Some(picked) => online
                .change(move |online| (online.ranking_server, online.sent) = (picked.clone(), Vec::new())),
            None => {}
        }
        let sees_rankings = form.button(&text.rankings);
        // Last, so that a game that comes or goes moves nothing else.
        self.browser.iter_mut().for_each(Browser::update);
        for game in self.browser.iter().flat_map(|browser| &browser.games) {
            if form.button(format_args!(
                "{} {}",
                text.join,
                Fitted(&game.title, &ART.style.large, WIDTH - 100)
            )) {
                joins = Some(Ok(game.invite.clone()));
            }
            form.note(format_args!("{} {}", text.on_the_lan, game.invite.host));
        }
        if form.back() {
            return Next::go(|_| Title::new());
        }

        let choice = Choice { watches: self.watches, ..Choice::default() };
        let entry = Entry { room: Label::new(&online.room), password: Label::new(&network.password), choice };
        match (joins, online.ranking_server.parse()) {
            #[cfg(feature = "server")]
            _ if hosts => return Next::host(entry, shared),
            (Some(Ok(invite)), _) => return Next::join(invite, None, entry, shared),
            (Some(Err(denial)), _) => warnings.warn(&text.title, &denial.to_string()),
            (_, Ok(server)) if sees_rankings => {
                return Next::go(|shared| RankingsScreen::new(server, shared));
            }
            _ if sees_rankings || hosts => warnings.warn(&text.rankings, &text.pick_a_server),
            _ => {}
        }
        Next::Stay
    }

    fn draw<'a>(&'a self, list: &mut DrawList<'a>, _: &Shared) {
        chrome::banner(list, &TEXT.online.title);
        if self.browser.as_ref().is_some_and(|browser| browser.games.is_empty()) && !self.page.is_typing() {
            chrome::caption(list, 232, &TEXT.online.looking);
        }
        self.page.draw(list, &ART.style);
    }
}

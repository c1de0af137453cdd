//! Teams that stay balanced, and their scores.

use std::cmp::Reverse;

/// A player, by a number of the game's own choosing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PlayerId(pub u32);

/// A team, by its place in the list that [`Teams::new`] was given.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct TeamId(pub usize);

/// One team.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Team {
    /// Its number.
    pub id: TeamId,
    /// Its name.
    pub name: String,
    /// Its players, in the order in which they joined.
    pub members: Vec<PlayerId>,
    /// Its points.
    pub score: i64,
}

/// A set of teams. The default has none.
///
/// ```
/// # use landloom_gameplay::{PlayerId, TeamId, Teams};
/// let mut teams = Teams::new(["Red", "Blue"]).with_score_limit(3);
/// assert_eq!([0, 1, 2].map(|n| teams.assign(PlayerId(n)).unwrap().0), [0, 1, 0]);
/// teams.add_score(TeamId(1), 3);
/// assert_eq!(teams.winner().unwrap().name, "Blue");
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Teams {
    teams: Vec<Team>,
    score_limit: Option<i64>,
    winner: Option<TeamId>,
}

impl Teams {
    /// Empty teams with these names, and no score limit.
    pub fn new(names: impl IntoIterator<Item = impl Into<String>>) -> Self {
        let team = |(id, name)| Team { id: TeamId(id), name, members: Vec::new(), score: 0 };
        let teams = names.into_iter().map(Into::into).enumerate().map(team).collect();
        Self { teams, ..Self::default() }
    }

    /// The first team to reach these points is the [`winner`](Self::winner).
    #[must_use]
    pub fn with_score_limit(self, points: i64) -> Self {
        Self { score_limit: Some(points), ..self }
    }

    /// The points that win, if any do.
    pub fn score_limit(&self) -> Option<i64> {
        self.score_limit
    }

    /// Puts a player in the smallest team, the first of equals. A member stays where they are.
    ///
    /// With no teams it gives `None`.
    pub fn assign(&mut self, player: PlayerId) -> Option<TeamId> {
        self.team_of(player).or_else(|| {
            let team = self.teams.iter_mut().min_by_key(|team| team.members.len())?;
            team.members.push(player);
            Some(team.id)
        })
    }

    /// Moves a player to a team, balanced or not, and says whether there is such a team.
    pub fn assign_to(&mut self, player: PlayerId, team: TeamId) -> bool {
        let exists = team.0 < self.teams.len();
        if exists {
            self.remove(player);
            self.teams[team.0].members.push(player);
        }
        exists
    }

    /// Takes a player out, and gives the team that they left. It keeps its points.
    pub fn remove(&mut self, player: PlayerId) -> Option<TeamId> {
        let team = self.team_of(player)?;
        self.teams[team.0].members.retain(|member| *member != player);
        Some(team)
    }

    /// The team that a player is in.
    pub fn team_of(&self, player: PlayerId) -> Option<TeamId> {
        self.iter().find(|team| team.members.contains(&player)).map(|team| team.id)
    }

    /// One team.
    pub fn get(&self, team: TeamId) -> Option<&Team> {
        self.teams.get(team.0)
    }

    /// Every team, in the order given.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = &Team> {
        self.teams.iter()
    }

    /// Whether there are no teams.
    pub fn is_empty(&self) -> bool {
        self.teams.is_empty()
    }

    /// Adds points, which may be negative, and gives the team's new score.
    pub fn add_score(&mut self, team: TeamId, points: i64) -> Option<i64> {
        let score = &mut self.teams.get_mut(team.0)?.score;
        *score = score.saturating_add(points);
        if self.score_limit.is_some_and(|limit| *score >= limit) {
            self.winner.get_or_insert(team);
        }
        Some(*score)
    }

    /// The teams from the highest score down, with equals in the order given.
    pub fn scoreboard(&self) -> Vec<&Team> {
        let mut teams: Vec<_> = self.iter().collect();
        teams.sort_by_key(|team| Reverse(team.score));
        teams
    }

    /// The team that first reached the score limit.
    pub fn winner(&self) -> Option<&Team> {
        self.get(self.winner?)
    }

    /// Sets every score to 0, and forgets the winner.
    pub fn reset_scores(&mut self) {
        self.teams.iter_mut().for_each(|team| team.score = 0);
        self.winner = None;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sizes(teams: &Teams) -> Vec<usize> {
        teams.iter().map(|team| team.members.len()).collect()
    }

    #[test]
    fn newcomers_fill_the_smallest_team_and_members_stay() {
        let mut teams = Teams::new(["a", "b", "c"]);
        (0..7).chain(0..7).for_each(|player| _ = teams.assign(PlayerId(player)));
        assert_eq!(sizes(&teams), [3, 2, 2]);
        assert_eq!(teams.remove(PlayerId(2)), Some(TeamId(2)));
        assert_eq!(teams.remove(PlayerId(2)), None);
        assert_eq!(teams.assign(PlayerId(9)), Some(TeamId(2)));
        assert!(
            teams.assign_to(PlayerId(0), TeamId(1)) && !teams.assign_to(PlayerId(0), TeamId(3))
        );
        assert_eq!(sizes(&teams), [2, 3, 2]);
        assert_eq!(Teams::default().assign(PlayerId(0)), None);
    }

    #[test]
    fn the_first_to_the_limit_stays_the_winner_until_a_reset() {
        let mut teams = Teams::new(["a", "b", "c"]).with_score_limit(5);
        assert_eq!(teams.add_score(TeamId(1), 4), Some(4));
        assert_eq!(teams.winner(), None);
        teams.add_score(TeamId(1), 1);
        teams.add_score(TeamId(2), 9);
        assert_eq!(teams.add_score(TeamId(2), i64::MAX), Some(i64::MAX));
        assert_eq!(teams.add_score(TeamId(3), 1), None);
        assert_eq!(teams.winner().unwrap().name, "b");
        let order: Vec<_> = teams.scoreboard().iter().map(|team| team.id.0).collect();
        assert_eq!(order, [2, 1, 0]);
        teams.reset_scores();
        assert!(teams.winner().is_none() && teams.iter().all(|team| team.score == 0));
    }
}

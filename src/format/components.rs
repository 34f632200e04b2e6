//! Which nodes are joined to which.

/// Disjoint sets of nodes, each led by its lowest. A node beyond them all is alone.
pub struct Components {
    leaders: Vec<u32>,
}

impl Components {
    pub fn new(nodes: usize) -> Self {
        Self {
            leaders: (0..nodes as u32).collect(),
        }
    }

    pub fn leader(&mut self, mut node: usize) -> usize {
        while let Some(&next) = self
            .leaders
            .get(node)
            .filter(|&&next| next as usize != node)
        {
            self.leaders[node] = self.leaders[next as usize];
            node = next as usize;
        }
        node
    }

    /// Says whether the two were apart.
    pub fn join(&mut self, nodes: [usize; 2]) -> bool {
        let [one, other] = nodes.map(|node| self.leader(node));
        if let Some(leader) = self.leaders.get_mut(one.max(other)) {
            *leader = one.min(other) as u32;
        }
        one != other
    }
}

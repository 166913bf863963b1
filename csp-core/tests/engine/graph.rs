//! The constraint graph against brute force on random graphs.

use csp_core::prelude::*;
use rand::{Rng, SeedableRng};
use rand_xoshiro::Xoshiro256PlusPlus;

/// A model of a random graph, and its adjacency matrix.
fn random_graph(nodes: usize, density: f64, seed: u64) -> (Model, Vec<Vec<bool>>) {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(seed);
    let (mut model, mut edge) = (Model::new(), vec![vec![false; nodes]; nodes]);
    let vars = model.vars(nodes, 0..3);
    for (a, b) in
        (0..nodes).flat_map(|a| (0..a).map(move |b| (a, b))).filter(|_| rng.random_bool(density))
    {
        model.post(not_equal(vars[a], vars[b]));
        (edge[a][b], edge[b][a]) = (true, true);
    }
    (model, edge)
}

#[test]
fn cliques_match_brute_force() {
    for seed in 0..300 {
        let nodes = seed as usize % 11;
        let (model, edge) = random_graph(nodes, [0.2, 0.5, 0.8][seed as usize % 3], seed);
        let members = |set: u32| {
            model.variables().filter(|var| set >> var.index() & 1 == 1).collect::<Vec<_>>()
        };
        let beside_all =
            |set: &[Var], a: Var| set.iter().all(|b| a == *b || edge[a.index()][b.index()]);
        let is_maximal =
            |set: &Vec<Var>| model.variables().all(|a| beside_all(set, a) == set.contains(&a));
        let mut expected: Vec<_> = (1..1 << nodes).map(members).filter(is_maximal).collect();
        expected.sort();

        let graph = model.graph().unwrap();
        let mut found: Vec<_> = graph.cliques().collect();
        found.sort();
        assert_eq!(found, expected);
        let largest = graph.largest_clique(u64::MAX);
        assert!(largest.is_largest && (nodes == 0 || expected.contains(&largest.vars)));
        assert_eq!(largest.vars.len(), expected.iter().map(Vec::len).max().unwrap_or(0));
    }
}

#[test]
fn the_two_clique_searches_agree_beyond_one_word_and_a_short_one_admits_it() {
    let (model, _) = random_graph(170, 0.5, 1);
    let graph = model.graph().unwrap();
    assert_eq!(
        Some(graph.largest_clique(u64::MAX).vars.len()),
        graph.cliques().map(|clique| clique.len()).max()
    );
    assert!(!graph.largest_clique(1000).is_largest);
}

#[test]
fn neighbours_components_and_dot() {
    let mut model = Model::new();
    let [a, b, c, d, e] = model.array(0..3);
    model.set_name(a, "say \"a\" \\");
    model.post(all_different([a + 1, c.into(), e.into(), 2.into(), a.into()]));
    model.post(less(a, c));
    let graph = model.graph().unwrap();
    assert_eq!(graph.neighbours(c).collect::<Vec<_>>(), [a, e]);
    assert_eq!([a, b].map(|var| graph.degree(var)), [2, 0]);
    assert_eq!(graph.components(), [vec![a, c, e], vec![b], vec![d]]);
    assert_eq!(graph.petgraph().edge_weights().collect::<Vec<_>>(), [&2, &1, &1]);
    let dot = graph.to_dot();
    assert!(dot.contains(r#"0 [ label = "say \"a\" \\" ]"#) && dot.contains("2 -- 4"), "{dot}");
}

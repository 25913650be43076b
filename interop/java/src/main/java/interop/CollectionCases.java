package interop;

import com.google.common.collect.ImmutableBiMap;
import com.google.common.collect.ImmutableList;
import com.google.common.collect.ImmutableMap;
import com.google.common.collect.ImmutableMultiset;
import com.google.common.collect.ImmutableSet;
import com.google.common.collect.ImmutableSortedMap;
import com.google.common.collect.ImmutableSortedSet;
import com.google.common.collect.Maps;
import com.google.common.collect.Sets;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;

/** Collections for which another class stands in on the wire. Go's side is hessian/java/collections_test.go. */
final class CollectionCases {
  static void addTo(Main.Cases cases) {
    cases.stream("guava-lists", ImmutableList.of("a", "b", "c"), ImmutableList.of(), ImmutableList.of("a", "b").reverse(),
        ImmutableSet.of("a", "b").asList(), ImmutableMultiset.of("a", "a", "b"), ImmutableMap.of("a", 1).values());
    cases.stream("guava-sets", ImmutableSet.of("a", "b"), ImmutableSet.of("a"), ImmutableSortedSet.of("b", "a"),
        ImmutableMap.of("a", 1, "b", 2).keySet(), Sets.immutableEnumSet(Color.RED, Color.BLUE));
    cases.stream("guava-maps", ImmutableMap.of("a", 1, "b", 2), ImmutableMap.of(), ImmutableSortedMap.of("b", 2, "a", 1),
        ImmutableBiMap.of("a", 1, "b", 2).inverse(), Maps.immutableEnumMap(Map.of(Color.RED, 1, Color.BLUE, 2)),
        ImmutableMap.of("k", ImmutableList.of(1L)));

    var shared = ImmutableMap.of("k", "v");
    cases.add("shared-guava-map", new ArrayList<>(List.of(shared, shared)));

    var sets = new SetFields();
    sets.colors = Sets.immutableEnumSet(Color.RED, Color.BLUE);
    sets.names = new HashSet<>(List.of("a"));
    cases.add("set-fields", sets);

    cases.add("list-keys", new HashMap<>(Map.of(new ArrayList<>(List.of(1)), "list")));
    cases.add("unregistered-keys", new HashMap<>(Map.of(Size.S, 3)));
  }
}

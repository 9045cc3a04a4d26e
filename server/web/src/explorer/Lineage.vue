<script setup>
import { useAnswer } from "./fetching.js";
import { pageOf, pathOf, queryOf, word } from "./site.js";
import { goTo, traceLineage } from "./view.js";

const props = defineProps({ method: Object, shown: Object });

const lineage = useAnswer(() => `api/lineage${queryOf({ uri: pathOf(props.method.uri), limit: 20 })}`);
</script>

<template>
  <section class="lineage" :aria-busy="lineage.isLoading">
    <h3>{{ word("lineage") }}</h3>
    <p v-if="lineage.error" class="alert" role="alert">{{ lineage.error }}</p>
    <template v-else-if="lineage.data?.steps.length">
      <button v-if="!shown.isLineage || method !== shown.centre" class="quiet" @click="traceLineage(pathOf(method.uri))">
        {{ word("timeline") }}
      </button>
      <ol>
        <li v-for="{ relation, paper, sentence } in lineage.data.steps" :key="relation + paper.uri" :class="relation">
          <p class="kind">{{ paper.year }} {{ word(`relation_${relation}`) }}</p>
          <button class="row" @click="goTo(paper.uri, shown.network)">{{ paper.label }}</button>
          <blockquote v-if="sentence && sentence !== paper.label">{{ sentence }}</blockquote>
        </li>
      </ol>
      <a v-if="lineage.data.truncated" :href="pageOf(method.uri)">{{ word("all", { count: method.weight }) }}</a>
    </template>
    <p v-else-if="lineage.data" class="note">{{ word("no_lineage") }}</p>
  </section>
</template>

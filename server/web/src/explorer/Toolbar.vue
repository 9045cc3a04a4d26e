<script setup>
import EntityPicker from "./EntityPicker.vue";
import Filters from "./Filters.vue";
import Menu from "./Menu.vue";
import { queryOf, root, word } from "./site.js";
import { centreOn, networkQuery, view } from "./view.js";

const props = defineProps({ title: String, picture: Function });

const FILES = { graphml: "GraphML", vosviewer: "VOSviewer JSON", neo4j: "Neo4j CSV" };

async function savePicture() {
  Object.assign(document.createElement("a"), { href: await props.picture(), download: "network.png" }).click();
}
</script>

<template>
  <div class="toolbar">
    <div class="trail">
      <a v-if="view.uri" :href="`${root}explore${queryOf({})}`" @click.exact.prevent="centreOn('')">{{ word("overview") }}</a>
      <h1 :title>{{ title }}</h1>
    </div>
    <EntityPicker :hint="word('find')" @choose="centreOn" />
    <Filters />
    <Menu :name="word('save')" class="files">
      <button class="row" @click="savePicture">{{ word("png") }}</button>
      <a v-for="(name, format) in FILES" :key="format" class="row" :href="root + networkQuery(format)" download>{{ name }}</a>
    </Menu>
  </div>
</template>

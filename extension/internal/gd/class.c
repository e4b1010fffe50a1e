// Registering a class, and the callbacks through which Godot reaches its instances.
#include "_cgo_export.h"

enum { NOTIFICATION_ENTER_TREE = 10, NOTIFICATION_EXIT_TREE = 11 };

// Takes over the three texts.
void gd_describe(gd_property_info *info, uint32_t type, gd_text name, gd_text class_name, uint32_t hint, gd_text hint_string, uint32_t usage) {
	gd_text *texts = malloc(3 * sizeof *texts);
	texts[0] = name, texts[1] = class_name, texts[2] = hint_string;
	*info = (gd_property_info){type, &texts[0], &texts[1], hint, &texts[2], usage};
}

void gd_free_descriptions(gd_property_info *list, uint32_t count) {
	for (uint32_t i = 0; i < count; i++) {
		gd.types[GD_STRING_NAME].destroy(list[i].name);
		gd.types[GD_STRING_NAME].destroy(list[i].class_name);
		gd.types[GD_STRING].destroy(list[i].hint_string);
		free(list[i].name);
	}
	free(list);
}

static void *create_instance(void *data, uint8_t notify) {
	gd_class *of = data;
	gd_instance *instance = calloc(1, sizeof *instance);
	void *object = gd.classdb_construct_object(&of->parent);
	*instance = (gd_instance){.object = object, .of = of, .connected = gd_connection_count(object)};
	gdCreate(instance, gd.object_get_instance_id(object));
	gd.object_set_instance(object, &of->name, instance);
	if (notify) gd_notify_constructed(object);
	return object;
}

static void free_instance(void *data, void *instance) {
	gdFree(instance, gd_on_worker());
	free(instance);
}

static void notify(void *data, int32_t what, uint8_t reversed) {
	gd_instance *instance = data;
	if (what == NOTIFICATION_ENTER_TREE) instance->in_tree = true;
	if (what == NOTIFICATION_EXIT_TREE) instance->in_tree = false;
	if (instance->of->notify) gd_ptrcall(instance->of->notify, instance, (const void *[]){&(int64_t){what}}, NULL);
}

static uint8_t get_property(void *data, const void *name, void *result) {
	gd_instance *instance = data;
	gd_ptrcall(instance->of->get, instance, &name, result);
	return gd.variant_get_type(result) != GD_NIL;
}

static uint8_t set_property(void *data, const void *name, const void *value) {
	gd_instance *instance = data;
	uint8_t handled = false;
	gd_ptrcall(instance->of->set, instance, (const void *[]){name, value}, &handled);
	return handled;
}

static const gd_property_info *list_properties(void *instance, uint32_t *count) {
	*count = 0;
	return gdListProperties(instance, count);
}

static void free_properties(void *instance, const gd_property_info *list, uint32_t count) {
	gd_free_descriptions((gd_property_info *)list, count);
}

static uint8_t validate_property(void *instance, gd_property_info *info) { return gdSuggest(instance, info); }

static void *find_virtual(void *data, const void *name, uint32_t hash) {
	gd_class *of = data;
	for (uint32_t i = 0; i < of->virtual_count; i++) {
		if (of->virtuals[i]->name == *(const gd_text *)name) return of->virtuals[i];
	}
	return NULL;
}

static void call_virtual(void *instance, const void *name, void *method, gd_args args, void *result) {
	gd_ptrcall(method, instance, args, result);
}

void gd_register_class(gd_class *of) {
	gd.classdb_register_extension_class(gd.library, &of->name, &of->parent, &(gd_class_info){
		.is_exposed = true,
		.get_func = of->get ? get_property : NULL,
		.set_func = of->set ? set_property : NULL,
		.get_property_list_func = of->get ? list_properties : NULL,
		.free_property_list_func = of->get ? free_properties : NULL,
		.validate_property_func = of->hints ? validate_property : NULL,
		.notification_func = notify,
		.create_instance_func = create_instance,
		.free_instance_func = free_instance,
		.get_virtual_call_data_func = find_virtual,
		.call_virtual_with_data_func = call_virtual,
		.class_userdata = of,
	});
}

// Other languages' bindings read this to choose a number's width.
static uint32_t width(uint32_t type) {
	if (type == GD_INT) return GD_METHOD_ARGUMENT_METADATA_INT_IS_INT64;
	return type == GD_FLOAT ? GD_METHOD_ARGUMENT_METADATA_REAL_IS_DOUBLE : 0;
}

void gd_register_method(gd_class *of, gd_method *method, gd_property_info *result_and_args, bool is_static) {
	uint32_t widths[GD_MAX_ARGS];
	void *defaults[GD_MAX_ARGS];
	for (uint32_t i = 0; i < method->count; i++) {
		widths[i] = width(method->types[i]);
		defaults[i] = &method->defaults[i];
		gd_read(&method->defaults[i], &method->default_values[i]);
	}
	gd.classdb_register_extension_class_method(gd.library, &of->name, &(gd_method_info){
		.name = &method->name,
		.method_userdata = method,
		.call_func = gd_varcall,
		.ptrcall_func = gd_ptrcall,
		.method_flags = GD_METHOD_FLAG_NORMAL | (is_static ? GD_METHOD_FLAG_STATIC : 0),
		.has_return_value = method->returns,
		.return_value_info = result_and_args,
		.return_value_metadata = width(method->result),
		.argument_count = method->count,
		.arguments_info = result_and_args + 1,
		.arguments_metadata = widths,
		.default_argument_count = method->count - method->required,
		.default_arguments = defaults + method->required,
	});
}

void gd_register_property(gd_class *of, gd_property_info *info, gd_text setter, gd_text getter) {
	gd.classdb_register_extension_class_property(gd.library, &of->name, info, &setter, &getter);
}

void gd_register_signal(gd_class *of, gd_text name, gd_property_info *args, int64_t count) {
	of->signals[of->signal_count++] = name;
	gd.classdb_register_extension_class_signal(gd.library, &of->name, &name, args, count);
}

void gd_register_constant(gd_class *of, gd_text enum_name, gd_text name, int64_t value) {
	gd.classdb_register_extension_class_integer_constant(gd.library, &of->name, &enum_name, &name, value, false);
}

void gd_unregister_class(gd_class *of) { gd.classdb_unregister_extension_class(gd.library, &of->name); }

/* Each command takes the arguments from its own name on, and returns the exit code. */
#pragma once

int command_render(int argc, char **argv);
int command_params(int argc, char **argv);
int command_bench(int argc, char **argv);
int command_bake(int argc, char **argv);
int command_scenes(int argc, char **argv);
int command_init(int argc, char **argv);
int command_encode(int argc, char **argv);
int command_info(int argc, char **argv);
int command_serve(int argc, char **argv);
int command_sweep(int argc, char **argv);
int command_diff(int argc, char **argv);
int command_export(int argc, char **argv);

/* For `params --schema`. */
void print_schema(void);
